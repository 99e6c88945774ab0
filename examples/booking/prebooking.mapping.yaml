# The PreBooking standard in terms of the travel ontology. Every type and member is decided.
format: 1
schemas: [../../schemas/prebooking/prebooking.xsd]
ontologies: [../../ontologies/travel.ttl]
samples:
  - ../../schemas/prebooking/messages/assisted.xml
  - ../../schemas/prebooking/messages/business.xml
  - ../../schemas/prebooking/messages/family.xml
  - ../../schemas/prebooking/messages/single.xml
roots: [PreBooking]
namespace: https://example.org/prebooking/local#
package: org.example.prebooking
xml_prefixes:
  default: https://example.org/prebooking
prefixes:
  tr: https://example.org/travel#

decisions:
  # No member says that the booking is provisional: the kind of message does.
  PreBooking:
    class: tr:Booking
    iri: https://example.org/id/booking/{@Id}
    constants: [{property: tr:status, iri: tr:Provisional}]
  PreBooking/@Id: tr:bookingReference
  PreBooking/Date: tr:createdAt
  PreBooking/Email: tr:contactEmail
  PreBooking/Passenger: {property: tr:traveller, count: tr:partySize}
  PreBooking/Path: tr:journey
  PreBooking/Price: tr:totalPrice
  PreBooking/Payment: tr:payment
  PreBooking/Comment: {property: tr:remark, language: en}

  Passenger: {class: tr:Traveller, key: "@Id"}
  Passenger/@Id: tr:customerNumber
  Passenger/Name: flatten
  Passenger/Category:
    property: tr:travellerCategory
    individuals: {ADULT: tr:Adult, CHILD: tr:Child, SENIOR: tr:Senior}
  Passenger/BirthDate: tr:dateOfBirth
  Passenger/Assistance:
    property: tr:needsAssistance
    individuals: {GUIDE: tr:Guide, LUGGAGE: tr:Luggage, WHEELCHAIR: tr:Wheelchair}

  Name: flatten
  Name/First: tr:givenName
  Name/Last: tr:familyName

  Path: tr:Journey
  Path/Segment: tr:leg

  # Source and DepartureTime start with the same link, so they describe the same stop event.
  Segment: tr:Leg
  Segment/Source:
    split: "{country:2}{station}"
    parts:
      country: {property: tr:countryCode, links: [tr:departure, {property: tr:stopPlace, class: tr:StopPlace}]}
      station: {property: tr:stationCode, links: [tr:departure, tr:stopPlace]}
  Segment/Destination:
    split: "{country:2}{station}"
    parts:
      country: {property: tr:countryCode, links: [tr:arrival, {property: tr:stopPlace, class: tr:StopPlace}]}
      station: {property: tr:stationCode, links: [tr:arrival, tr:stopPlace]}
  Segment/DepartureTime: {property: tr:scheduledTime, links: [{property: tr:departure, class: tr:StopEvent}]}
  Segment/ArrivalTime: {property: tr:scheduledTime, links: [{property: tr:arrival, class: tr:StopEvent}]}
  Segment/Carrier: {property: tr:operatedBy, reference: "https://example.org/id/carrier/{}"}

  TrainSegment: tr:TrainLeg
  TrainSegment/Train: tr:trainNumber
  TrainSegment/Class: {property: tr:travelClass, individuals: {FIRST: tr:FirstClass, SECOND: tr:SecondClass}}
  TrainSegment/Seat: tr:seatReservation

  BusSegment: tr:BusLeg
  BusSegment/Line: tr:lineName

  Seat: tr:SeatReservation
  Seat/@Passenger: {property: tr:reservedFor, reference: Passenger}
  Seat/@Coach: {property: tr:coachNumber, datatype: xsd:integer}
  Seat/@Number: tr:seatNumber

  Price: tr:MonetaryAmount
  Price/text(): tr:amount
  Price/@Currency: tr:currency

  # Both branches of the choice hold a payment reference. Their markers say which one to write.
  Payment: tr:Payment
  Payment/Card: {flatten: true, marker: {property: tr:paymentMethod, iri: tr:Card}}
  Payment/Invoice: {flatten: true, marker: {property: tr:paymentMethod, iri: tr:Invoice}}

  Payment(Card): flatten
  Payment(Card)/@Token: tr:paymentReference

  Payment(Invoice): flatten
  Payment(Invoice)/@Account: tr:paymentReference
