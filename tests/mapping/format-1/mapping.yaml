# Every later release must read this file as it stands. Never edit it.
format: 1
schemas: [trip.xsd]
roots: [Trip]
namespace: urn:local#
package: org.example.trip
jaxb: jakarta
annotation_types: false
method: routes
xml_prefixes: {default: "urn:trip"}
prefixes: {ref: "https://example.org/ref#"}

decisions:
  (Trip):
    class: ref:Trip
    key: "@Id"
    constants: [{property: ref:mode, iri: ref:Rail}]
  (Trip)/Title: {property: ref:title, language: en, default: Untitled}
  (Trip)/Day: {property: ref:day, datatype: xsd:date, note: Local time.}
  (Trip)/Fare: {flatten: true, links: [{property: ref:offer, class: ref:Offer}]}
  (Trip)/Stop: ref:calls
  (Trip)/Leg: {property: ref:leg, count: ref:legs}
  (Trip)/Token: ignored
  (Trip)/@Id: none
  Fare: unresolved
  Fare/@Amount: {property: ref:amount, status: accepted, seal: s08843}
  Fare/@Class: {property: ref:class, individuals: {"1": ref:First}}
  Fare/@Kind: {property: ref:kind, codes: {F: FLEX}, rejected: [ref:sort, [ref:offer, ref:name]]}
  Stop:
    class: ref:Stop
    iri: https://example.org/stop/{@Country:2}{@Code}
    joins: {"{@Country:2}{@Code}": ref:uic}
  Stop/@Country: none
  Stop/@Code: none
  Leg: ref:Leg
  Leg/Train: {property: ref:number, links: [ref:service], value: "@Value"}
  Leg/Berth:
    property: ref:value
    links: [{property: ref:option, where: {ref:key: BERTH}}]
    marker: {property: ref:sleeps, value: "yes"}
  Leg/Place: {split: "{coach}-{seat}", parts: {coach: ref:coach, seat: ref:seat}}
  Leg/Remark: unresolved
  Leg/@To: {property: ref:to, reference: "https://example.org/stop/{}"}
  Leg(Train): unresolved
  Leg(Train)/@Value: unresolved
