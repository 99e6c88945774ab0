# The Reservation standard in terms of the travel ontology. Every type and member is decided.
format: 1
schemas: [../../schemas/reservation/reservation.xsd]
ontologies: [../../ontologies/travel.ttl]
samples:
  - ../../schemas/reservation/messages/assisted.xml
  - ../../schemas/reservation/messages/business.xml
  - ../../schemas/reservation/messages/family.xml
  - ../../schemas/reservation/messages/single.xml
roots: [Reservation]
namespace: https://example.org/reservation/local#
package: org.example.reservation
xml_prefixes:
  default: https://example.org/reservation
prefixes:
  tr: https://example.org/travel#

decisions:
  ReservationType: {class: tr:Booking, iri: "https://example.org/id/booking/{Header/Locator}"}
  ReservationType/@state: {property: tr:status, individuals: {HELD: tr:Provisional, SOLD: tr:Confirmed}}
  ReservationType/Header: flatten
  # The ontology has a journey between a booking and its legs, and this standard has no element for it.
  ReservationType/Leg: {property: tr:leg, links: [{property: tr:journey, class: tr:Journey}]}
  ReservationType/Party: flatten
  ReservationType/Settlement: flatten
  ReservationType/Remark: {property: tr:remark, language: en}

  HeaderType: flatten
  HeaderType/Locator: tr:bookingReference
  HeaderType/Created: tr:createdAt
  HeaderType/Contact: {property: tr:contactEmail, value: Mail}

  ContactType: flatten
  ContactType/Mail: {status: none, note: It is the value of HeaderType/Contact.}

  LegType: tr:Leg
  LegType/@operator: {property: tr:operatedBy, reference: "https://example.org/id/carrier/{}"}
  LegType/Board: tr:departure
  LegType/Alight: tr:arrival

  RailLegType: tr:TrainLeg
  RailLegType/@comfort: {property: tr:travelClass, individuals: {"1": tr:FirstClass, "2": tr:SecondClass}}
  RailLegType/ServiceNo: tr:trainNumber
  RailLegType/Place: tr:seatReservation

  RoadLegType: tr:BusLeg
  RoadLegType/Route: tr:lineName

  CallType:
    class: tr:StopEvent
    joins: {"{Day}T{Clock}": {property: tr:scheduledTime, datatype: xsd:dateTime}}
  CallType/Stop: tr:stopPlace
  CallType/Day: {status: none, note: Joined with Clock.}
  CallType/Clock: {status: none, note: Joined with Day.}

  StopType: tr:StopPlace
  StopType/Country: {property: tr:countryCode, codes: {AT: "81", CH: "85", DE: "80", FR: "87", IT: "83"}}
  StopType/LocalCode: tr:stationCode

  PlaceType: tr:SeatReservation
  PlaceType/Car: {property: tr:coachNumber, datatype: xsd:integer}
  PlaceType/SeatNo: tr:seatNumber
  PlaceType/Occupant: {property: tr:reservedFor, reference: TravellerType}

  PartyType: flatten
  PartyType/@size: {property: tr:partySize, datatype: xsd:integer}
  PartyType/Traveller: tr:traveller

  TravellerType: {class: tr:Traveller, key: CustomerNo}
  TravellerType/@ptc: {property: tr:travellerCategory, individuals: {ADT: tr:Adult, CHD: tr:Child, SRC: tr:Senior}}
  TravellerType/CustomerNo: tr:customerNumber
  TravellerType/Surname: tr:familyName
  TravellerType/Forename: tr:givenName
  TravellerType/Born: tr:dateOfBirth
  TravellerType/SpecialRequest:
    property: tr:needsAssistance
    value: "@code"
    individuals: {BLND: tr:Guide, PORT: tr:Luggage, WCHR: tr:Wheelchair}

  SpecialRequestType: {status: none, note: It only wraps a code.}
  SpecialRequestType/@code: {status: none, note: It is the value of TravellerType/SpecialRequest.}

  SettlementType: flatten
  # Only a price in euros can be lowered into this member.
  SettlementType/TotalEuro:
    property: tr:amount
    links: [{property: tr:totalPrice, class: tr:MonetaryAmount, where: {tr:currency: EUR}}]
  SettlementType/Form:
    property: tr:paymentMethod
    links: [{property: tr:payment, class: tr:Payment}]
    individuals: {CC: tr:Card, INV: tr:Invoice}
  SettlementType/PayerRef: {property: tr:paymentReference, links: [tr:payment]}
