package support;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.util.Base64;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.xml.bind.DatatypeConverter;
import javax.xml.bind.annotation.XmlEnumValue;
import javax.xml.datatype.DatatypeConfigurationException;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.Duration;
import javax.xml.datatype.XMLGregorianCalendar;
import javax.xml.namespace.QName;

/** Simple values as the texts of XML Schema, and back. A QName is written as <code>{namespace}local</code>. */
final class Lexical {
    private static final Map<Class<?>, Function<String, Object>> PARSERS = new HashMap<>();

    static {
        DatatypeFactory factory;
        try {
            factory = DatatypeFactory.newInstance();
        } catch (DatatypeConfigurationException e) {
            throw new IllegalStateException(e);
        }
        parse(Lexical::parseBoolean, boolean.class, Boolean.class);
        parse(text -> new BigDecimal(text).byteValueExact(), byte.class, Byte.class);
        parse(text -> new BigDecimal(text).shortValueExact(), short.class, Short.class);
        parse(text -> new BigDecimal(text).intValueExact(), int.class, Integer.class);
        parse(text -> new BigDecimal(text).longValueExact(), long.class, Long.class);
        parse(DatatypeConverter::parseFloat, float.class, Float.class);
        parse(DatatypeConverter::parseDouble, double.class, Double.class);
        parse(text -> new BigInteger(text.replaceFirst("\\.0*$", "")), BigInteger.class);
        parse(BigDecimal::new, BigDecimal.class);
        parse(factory::newXMLGregorianCalendar, XMLGregorianCalendar.class);
        parse(DatatypeConverter::parseDateTime, Calendar.class, GregorianCalendar.class);
        parse(text -> DatatypeConverter.parseDateTime(text).getTime(), Date.class);
        parse(factory::newDuration, Duration.class);
        parse(Base64.getMimeDecoder()::decode, byte[].class);
        parse(QName::valueOf, QName.class);
        parse(URI::create, URI.class);
        parse(UUID::fromString, UUID.class);
    }

    private Lexical() {
    }

    private static void parse(Function<String, Object> parser, Class<?>... types) {
        for (Class<?> type : types) {
            PARSERS.put(type, parser);
        }
    }

    static boolean isSimple(Object value) {
        return value instanceof String || value instanceof Enum || PARSERS.keySet().stream().anyMatch(type -> type.isInstance(value));
    }

    static String print(Object value) {
        if (value instanceof Enum) {
            return printConstant((Enum<?>) value);
        } else if (value instanceof BigDecimal) {
            return ((BigDecimal) value).toPlainString();
        } else if (value instanceof Float || value instanceof Double) {
            return value.toString().replace("Infinity", "INF");
        } else if (value instanceof byte[]) {
            return Base64.getEncoder().encodeToString((byte[]) value);
        } else if (value instanceof Calendar) {
            return DatatypeConverter.printDateTime((Calendar) value);
        } else if (value instanceof Date) {
            return ((Date) value).toInstant().toString();
        } else if (!isSimple(value)) {
            throw new IllegalStateException(value.getClass().getName() + " is neither an annotated class nor a simple value");
        }
        return value.toString();
    }

    /** Throws a RuntimeException if the text is no value of the class. */
    static Object parse(Class<?> type, String text) {
        if (type.isAssignableFrom(String.class)) {
            return text;
        }
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (printConstant((Enum<?>) constant).trim().equals(text.trim())) {
                return constant;
            }
        }
        if (!PARSERS.containsKey(type)) {
            throw new IllegalArgumentException(text);
        }
        return PARSERS.get(type).apply(text.trim());
    }

    private static Boolean parseBoolean(String text) {
        if (!text.matches("true|false|1|0")) {
            throw new IllegalArgumentException(text);
        }
        return text.equals("true") || text.equals("1");
    }

    private static String printConstant(Enum<?> constant) {
        try {
            Field field = constant.getDeclaringClass().getField(constant.name());
            XmlEnumValue declared = field.getAnnotation(XmlEnumValue.class);
            return declared == null ? constant.name() : declared.value();
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }
}
