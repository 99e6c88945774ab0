# The FSM pre-booking request in terms of IT2Rail. The decisions are model-labelled; docs/tutorial.md explains them.
format: 1
schemas: [../../../shared/cases/st4rt-fsm/schema/rsp.booking.messages.xsd]
ontologies:
  - ../../../shared/cases/st4rt-fsm/ontology/ontology.owl
  - ../../../shared/cases/st4rt-fsm/ontology/st4rt.owl
  - terms.ttl
samples: [../../../shared/cases/st4rt-fsm/samples/FSM_PreBookRequest.xml]
roots: [PreBookRequest]
namespace: https://example.org/fsm/local#
package: org.example.fsm
xml_prefixes:
  default: http://servicemodel.pts_fsm.org/2015/10/29/rsp.booking.messages
  messages: http://servicemodel.pts_fsm.org/2015/10/29/fsm.common.messages
  common: http://domainmodel.pts_fsm.org/2015/10/29/common
  infrastructure: http://domainmodel.pts_fsm.org/2015/10/29/infrastructure
  journeyplan: http://domainmodel.pts_fsm.org/2015/10/29/journeyplan
  offering: http://domainmodel.pts_fsm.org/2015/10/29/offering
  passenger: http://domainmodel.pts_fsm.org/2015/10/29/passenger
  tariff: http://domainmodel.pts_fsm.org/2015/10/29/tariff
  transportation: http://domainmodel.pts_fsm.org/2015/10/29/transportation
prefixes:
  extra: https://example.org/fsm-918#
  framework: http://www.it2rail.eu/ontology/InteroperabilityFramework#
  mobility: http://www.it2rail.eu/ontology/mobility#
  payment: http://www.it2rail.eu/ontology/payment#
  product: http://www.it2rail.eu/ontology/product#
  st4rt: http://st4rt.eu/ontologies/st4rt#

decisions:
  PreBookRequest: st4rt:ProvisionalBookingRequestMessage
  PreBookRequest/CarrierOfferContainer: mobility:hasItineraryOffer
  messages:Request/Caller: st4rt:hasSendingSystem

  messages:Caller: st4rt:System
  messages:Caller/@AddresseeId: st4rt:hasID
  messages:Caller/PreviousCaller: extra:previousCaller

  common:FSM.ID/@RSP_ID: extra:providerReference

  offering:SaleCarrierOfferContainer: mobility:ItineraryOffer
  offering:SaleCarrierOfferContainer/CarrierOffer: mobility:hasItineraryOfferItem
  offering:CarrierOfferContainer/Passenger: {property: st4rt:hasPassenger, count: extra:passengerCount}
  offering:CarrierOfferContainer/Itinerary: mobility:hasItinerary

  passenger:PassengerData: mobility:Passenger

  journeyplan:Itinerary: mobility:Itinerary
  journeyplan:Itinerary/Segment: mobility:hasTravelEpisode

  journeyplan:Segment: mobility:Segment
  journeyplan:Segment/Origin: st4rt:hasOrigin
  journeyplan:Segment/Destination: st4rt:hasDestination
  journeyplan:Segment/Vehicle: mobility:isForTransportationService

  transportation:Vehicle: mobility:TransportationService
  transportation:Vehicle/@VehicleId: mobility:hasTransportationServiceCode

  infrastructure:StopPlace: framework:StopPlace
  infrastructure:StopPlace/@StopPlaceId: extra:stationCode
  infrastructure:StopPlace/@Name: framework:hasStopPlaceName
  infrastructure:StopPlace/ScheduledStopPoint: extra:call

  infrastructure:ScheduledStopPoint: extra:Call
  infrastructure:ScheduledStopPoint/ArrivalTime: extra:arrivalTime
  infrastructure:ScheduledStopPoint/EffectiveDeparture:
    split: "{date}T{time}"
    parts:
      date: {property: extra:departureDate, datatype: xsd:date}
      time: {property: extra:departureTime, datatype: xsd:time}

  offering:SaleCarrierOffer: mobility:ItineraryOfferItem
  offering:SaleCarrierOffer/Fare: mobility:hasGlobalQuotation
  offering:CarrierOffer/Product: mobility:hasOfferedProduct

  tariff:Product: product:Product
  tariff:Product/ProductInformation: st4rt:hasProductInformation
  common:AdditionalEntry: st4rt:ProductInformation
  common:AdditionalEntry/key: st4rt:hasKey
  common:AdditionalEntry/value: {property: st4rt:hasPIValue, value: text}

  tariff:Fare: mobility:GlobalQuotation
  tariff:Fare/RSPPrice: mobility:hasPrice
  tariff:RSPPrice: payment:Price
  tariff:RSPPrice/Currency: {property: payment:hasCurrency, value: CurrencyId}
  tariff:RSPPrice/Amount: {property: payment:hasAmount, value: FlatFeeAmount}
