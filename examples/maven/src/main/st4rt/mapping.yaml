format: 1
schemas: [board.xsd]
ontologies: [calls.ttl]
namespace: https://example.org/board/local#
package: org.example.board
xml_prefixes:
  default: https://example.org/board
prefixes:
  ref: https://example.org/calls#

decisions:
  (Board): ref:StopPlace
  (Board)/Station: ref:name
  (Board)/Departure: ref:call

  Departure: ref:Call
  Departure/@Train: {property: ref:number, links: [{property: ref:service, class: ref:Service}]}
  Departure/@Time: ref:leavesAt
