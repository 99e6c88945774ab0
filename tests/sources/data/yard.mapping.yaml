format: 1
schemas: [yard.xsd]
namespace: https://example.org/yard#
package: org.example.yard
xml_prefixes: {default: "urn:yard", crew: "urn:crew"}
prefixes: {ref: "https://example.org/ref#"}

decisions:
  (Yard): {class: ref:Yard, constants: [{property: ref:mode, iri: ref:Rail}]}
  (Yard)/Name: {property: ref:name, language: de}
  (Yard)/Values: flatten
  (Yard)/Vehicle: {property: ref:holds, count: ref:vehicleCount}
  (Yard)/Fee: {property: ref:amount, links: [{property: ref:charge, class: ref:Charge}]}
  Values/Price: {property: ref:price, note: "Größe */ \\u0041"}
  Values/At: ref:checkedAt
  Values/Open: ref:isOpen
  Values/URL: ref:page
  Values/Kind: {property: ref:kind, individuals: {night train: ref:Night, freight: ref:Freight}}
  Values/@tags: ref:tag
  Values/Lasts: none
  Shunt/@by: {property: ref:by, reference: Vehicle}
  Vehicle: {class: ref:Vehicle, key: "@id"}
  Wagon: ref:Wagon
  Wagon/Axles: ref:axles
  Route: ref:Route
  Route/From: ref:from
  Route/To: ref:to
  Log/Delay: ref:delay
  crew:(Member): ref:Person
