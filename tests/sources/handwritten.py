"""JAXB classes as people write them, for the schema `tests.projects.TRIP`. No Java name is its XML name."""

PACKAGE_INFO = """@XmlSchema(namespace = "urn:trip", elementFormDefault = XmlNsForm.QUALIFIED)
package a.b;

import javax.xml.bind.annotation.*;
"""

PLAIN = '''package a.b;

import java.math.BigDecimal;
import java.util.*;
import javax.xml.bind.Unmarshaller;
import javax.xml.bind.annotation.*; // Größe

/** Eine Reise über Zürich. class Falle { */
@XmlRootElement(name = "Trip")
@XmlAccessorType(XmlAccessType.FIELD)
@XmlType(name = "Trip", propOrder = {"von", "nach", "preis", "teile"})
public class Reise implements java.io.Serializable {
\tstatic final String HILFE = """
\t\t@XmlElement(name = "Origin") String falle; }
\t\t""";

\t@XmlElement(name = "Origin") String von; @XmlElement(name = "Destination") String nach;
\t@XmlElement(name = "Fare")
\tPreis preis;
\t@XmlElement(name = "Leg")
\tprivate List<Teil> teile = new ArrayList<>();
\t@XmlAttribute(name = "Id") String nummer;

\tpublic record Strecke(String von, String nach) { }

\tpublic Strecke strecke() { return new Strecke(von, nach); }

\tpublic List<Teil> getTeile() { return teile; }

\tprivate void afterUnmarshal(Unmarshaller unmarshaller, Object parent) { }

\t@XmlType(name = "Fare")
\tpublic static class Preis {
\t\tprivate BigDecimal betrag;

\t\t@XmlElement(name = "Amount")
\t\tpublic BigDecimal getBetrag() { return betrag; }

\t\tpublic void setBetrag(BigDecimal betrag) { this.betrag = betrag; }
\t}

\t@XmlType(name = "Leg") public static class Teil { @XmlElement(name = "Train") public String zug; }
}'''

ANNOTATED = """package a.b;

import java.math.BigDecimal;
import java.util.List;
import javax.xml.bind.annotation.*;
import st4rt.convertor.empire.annotation.*;

@XmlRootElement(name = "Trip")
@XmlAccessorType(XmlAccessType.FIELD)
@XmlType(name = "Trip", propOrder = {"von", "nach", "preis", "teile"})
@Namespaces({"old", "https://example.org/ref#"})
@RdfsClass("old:Journey")
public class Reise implements SupportsRdfId {
    @XmlElement(name = "Origin")
    @RdfProperty(propertyName = "old:name", links = {@Link(propertyName = "old:from")})
    String von;
    @XmlElement(name = "Destination")
    String nach;
    @XmlElement(name = "Fare")
    Preis preis;
    @XmlElement(name = "Leg")
    @RdfProperty(propertyName = "old:leg")
    List<Teil> teile;
    @XmlAttribute(name = "Id")
    @RdfId(namespace = "https://example.org/trips/")
    String nummer;
    @XmlTransient
    private RdfKey key;

    public String getVon() { return von; }
    public String getNach() { return nach; }
    public Preis getPreis() { return preis; }
    public List<Teil> getTeile() { return teile; }
    public String getNummer() { return nummer; }
    public RdfKey getRdfId() { return key; }
    public void setRdfId(RdfKey given) { key = given; }

    @XmlAccessorType(XmlAccessType.FIELD)
    @XmlType(name = "Fare")
    public static class Preis {
        @XmlElement(name = "Amount")
        @RdfProperty(propertyName = "old:amount")
        BigDecimal betrag;

        public BigDecimal getBetrag() { return betrag; }
    }

    @XmlAccessorType(XmlAccessType.FIELD)
    @XmlType(name = "Leg")
    public static class Teil {
        @XmlElement(name = "Train")
        String zug;

        public String getZug() { return zug; }
    }
}
"""

MESSAGE = """<Trip xmlns="urn:trip" Id="t1"><Origin>Basel</Origin><Destination>Zürich</Destination>
<Fare><Amount>12.10</Amount></Fare><Leg><Train>9</Train></Leg><Leg><Train>1</Train></Leg><Leg><Train>5</Train></Leg></Trip>"""


def write_sources(folder, content):
    (folder / "a/b").mkdir(parents=True, exist_ok=True)
    (folder / "a/b/package-info.java").write_text(PACKAGE_INFO)
    (folder / "a/b/Reise.java").write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
