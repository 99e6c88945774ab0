format: 1
schemas: [ticket.xsd]
ontologies: [fares.ttl]
namespace: https://example.org/ticket/local#
package: org.example.ticket
xml_prefixes:
  default: https://example.org/ticket
prefixes:
  ref: https://example.org/fares#

decisions:
  (Ticket): ref:Entitlement
  (Ticket)/Holder: ref:holderName
  (Ticket)/Price: ref:charge

  Money: ref:Charge
  Money/@Amount: ref:amount
  Money/@Currency: ref:currency
