package support;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text with fields in braces, each empty or with the field's exact length: <code>{2}{}</code>. */
final class Template {
    private static final Pattern FIELD = Pattern.compile("\\{(\\d*)\\}");

    private final List<String> texts = new ArrayList<>();
    private final List<Integer> widths = new ArrayList<>();
    private final Pattern regex;

    Template(String source) {
        StringBuilder expression = new StringBuilder();
        int end = 0;
        for (Matcher field = FIELD.matcher(source); field.find(); end = field.end()) {
            int width = field.group(1).isEmpty() ? 0 : Integer.parseInt(field.group(1));
            texts.add(source.substring(end, field.start()));
            widths.add(width);
            expression.append(Pattern.quote(source.substring(end, field.start())));
            expression.append(width == 0 ? "(.+?)" : "(.{" + width + "})");
        }
        texts.add(source.substring(end));
        regex = Pattern.compile(expression + Pattern.quote(source.substring(end)), Pattern.UNIX_LINES);
    }

    /** The fields, or null if the text does not fit. */
    List<String> split(String text) {
        Matcher match = regex.matcher(text);
        if (!match.matches()) {
            return null;
        }
        List<String> fields = new ArrayList<>();
        for (int i = 1; i <= match.groupCount(); i++) {
            fields.add(match.group(i));
        }
        return fields;
    }

    /** The text, or null if a field is missing or has the wrong length. */
    String join(List<String> fields) {
        StringBuilder text = new StringBuilder(texts.get(0));
        for (int i = 0; i < widths.size(); i++) {
            String field = fields.get(i);
            if (field == null || field.isEmpty() || widths.get(i) > 0 && field.codePointCount(0, field.length()) != widths.get(i)) {
                return null;
            }
            text.append(field).append(texts.get(i + 1));
        }
        return text.toString();
    }

    /** As {@link #join}, with all but letters, digits and {@code -._~} percent-encoded. */
    String toIri(List<String> fields) {
        List<String> encoded = new ArrayList<>();
        for (String field : fields) {
            try {
                String form = URLEncoder.encode(field == null ? "" : field, "UTF-8");
                encoded.add(form.replace("+", "%20").replace("*", "%2A").replace("%7E", "~"));
            } catch (UnsupportedEncodingException e) {
                throw new IllegalStateException(e);
            }
        }
        return join(encoded);
    }

    List<String> fromIri(String iri) {
        List<String> fields = split(iri);
        for (int i = 0; fields != null && i < fields.size(); i++) {
            if (fields.get(i).contains("/")) {
                return null; // a slash in a value would have been encoded, so another template made this IRI
            }
            try {
                fields.set(i, URLDecoder.decode(fields.get(i).replace("+", "%2B"), "UTF-8"));
            } catch (UnsupportedEncodingException | IllegalArgumentException e) {
                return null;
            }
        }
        return fields;
    }
}
