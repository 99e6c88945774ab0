# The TAP TSI 918 berth request in terms of IT2Rail. The decisions are model-labelled; docs/tutorial.md explains them.
format: 1
schemas: [../../../shared/standards/tap-tsi-918/schema/passenger-reservation-01.xsd]
ontologies:
  - ../../../shared/standards/tap-tsi-918/ontology/ontology.owl
  - ../../../shared/standards/tap-tsi-918/ontology/st4rt.owl
  - terms.ttl
samples: [../../../shared/standards/tap-tsi-918/samples/918_request.xml]
roots: [ReservationRequest]
namespace: https://example.org/tap918/local#
package: org.example.tap918
xml_prefixes:
  default: http://www.uic-asso.fr/xml/passenger/reservation/01
  berth: http://www.uic-asso.fr/xml/passenger/reservation/0
  passenger: http://www.uic-asso.fr/xml/passenger/02
prefixes:
  extra: https://example.org/fsm-918#
  framework: http://www.it2rail.eu/ontology/InteroperabilityFramework#
  mobility: http://www.it2rail.eu/ontology/mobility#
  product: http://www.it2rail.eu/ontology/product#
  st4rt: http://st4rt.eu/ontologies/st4rt#

decisions:
  (ReservationRequest): st4rt:ProvisionalBookingRequestMessage
  (ReservationRequest)/Requestor: flatten
  (ReservationRequest)/Dialogue: flatten
  # One of a dozen kinds of request. It is written only if the offered product is a berth.
  (ReservationRequest)/BerthRequest:
    flatten: true
    marker:
      property: st4rt:hasPIValue
      value: BERTH
      links:
        - {property: mobility:hasItineraryOffer, class: mobility:ItineraryOffer}
        - {property: mobility:hasItineraryOfferItem, class: mobility:ItineraryOfferItem}
        - {property: mobility:hasOfferedProduct, class: product:Product}
        - {property: st4rt:hasProductInformation, class: st4rt:ProductInformation, where: {st4rt:hasKey: PRODUCT_TYPE}}

  RequestorType/@SendingSystem:
    property: st4rt:hasID
    links: [{property: st4rt:hasSendingSystem, class: st4rt:System}]
    datatype: xsd:string
  RequestorType/@RequestingSystem:
    property: extra:providerReference
    links: [mobility:hasItineraryOffer, {property: mobility:hasItinerary, class: mobility:Itinerary}]
    datatype: xsd:string
  RequestorType/Terminal: flatten
  TerminalType/Number:
    property: st4rt:hasID
    links: [st4rt:hasSendingSystem, {property: extra:previousCaller, class: st4rt:System}]

  DialogueType/@DialogueId:
    property: extra:providerReference
    links: [mobility:hasItineraryOffer, mobility:hasItineraryOfferItem]
    datatype: xsd:string
  DialogueType/@ApplicationVersion: {status: none, default: "0"}
  DialogueType/RequestDate:
    status: none
    default: "1970-01-01"
    note: A placeholder. FSM has no date of request, so the sender has to set it.

  berth:BerthRequestType/RequestedTrain:
    property: mobility:hasTravelEpisode
    links: [mobility:hasItineraryOffer, mobility:hasItinerary]
  berth:BerthRequestType/Passengers: {property: extra:passengerCount, links: [mobility:hasItineraryOffer]}
  # A berth for each passenger of the offer, of the kind that its product names.
  berth:BerthRequestType/Berths: mobility:hasItineraryOffer

  NumberOfBerthsType: mobility:ItineraryOffer
  NumberOfBerthsType/text(): {property: extra:passengerCount, datatype: xsd:integer}
  NumberOfBerthsType/@Type:
    property: st4rt:hasPIValue
    codes: {L: SINGLE}
    links:
      - {property: mobility:hasItineraryOfferItem, class: mobility:ItineraryOfferItem}
      - {property: mobility:hasOfferedProduct, class: product:Product}
      - property: st4rt:hasProductInformation
        class: st4rt:ProductInformation
        where: {st4rt:hasKey: ACCOMMODATION_TYPE}

  RequestedTrainType: mobility:Segment
  RequestedTrainType/@SequenceId: {status: none, default: "01"}
  RequestedTrainType/Train:
    property: mobility:hasTransportationServiceCode
    links: [{property: mobility:isForTransportationService, class: mobility:TransportationService}]
  RequestedTrainType/DepartureDate:
    property: extra:departureDate
    links: [st4rt:hasOrigin, {property: extra:call, class: extra:Call}]
  RequestedTrainType/DepartureStation: {flatten: true, links: [{property: st4rt:hasOrigin, class: framework:StopPlace}]}
  RequestedTrainType/ArrivalStation:
    flatten: true
    links: [{property: st4rt:hasDestination, class: framework:StopPlace}]

  passenger:StationCodeType:
    joins: {"{Country:2}{LocalCode}": extra:stationCode}
  passenger:StationCodeType/@Context: {status: none, default: "918"}
