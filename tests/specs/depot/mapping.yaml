format: 1
schemas: [depot.xsd]
namespace: https://example.org/depot/local#
package: org.example.depot
xml_prefixes: {default: "urn:depot", plain: ""}
prefixes: {d: "https://example.org/d$ref'#"}

decisions:
  Depot:
    class: d:Depot
    constants:
      - {property: d:remark, value: "it's \"$x\" #end ]]# ^^ \\u0041 <&>", language: en}
      - {property: d:level, value: "3", datatype: xsd:int, links: [d:site]}
  Depot/Title: {property: d:title, language: de, count: d:titles}
  Depot/Opened: d:opened
  Depot/@code:
    property: d:code
    codes: {"a'b": "$one", "#if(x)": "two^^", "<&\">": "{3}"}
    individuals: {é: d:Accent}
  Depot/@gauges: d:gauge
  Depot/Address: {flatten: true, links: [{property: d:site, class: d:Site}]}
  Depot/Item: d:track
  Depot/Vehicle: d:vehicle
  Depot/Wash: d:wash
  Depot/Repair: d:repair
  Depot/Notice: d:notice
  Depot/Secret: ignored
  Depot/Anything: d:anything
  Address/Town: {property: d:town, default: "#$'unknown"}
  Address/Zone: {split: "{area:1}.{cell}", parts: {area: d:area, cell: {property: d:cell, datatype: xsd:int}}}
  Track: {class: d:Track, key: "@id"}
  Track/Length: d:length
  Track/Item: d:siding
  Job: d:Job
  Job/@track: {property: d:on, reference: Track}
  Job/Item: d:part
  UrgentJob: d:UrgentJob
  UrgentJob/Due: d:due
  Wagon: d:Wagon
  Wagon/@number: d:number
  Notice: d:Notice
  Notice/text(): d:words
