<?xml version="1.0" encoding="UTF-8"?>
<PreBooking xmlns="https://example.org/prebooking" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" Id="B2N6VC">
  <Date>2027-09-06T13:12:00+02:00</Date>
  <Email>travel-desk@example.org</Email>
  <Passenger Id="C4001">
    <Name><First>Given F</First><Last>Family F</Last></Name>
    <Category>ADULT</Category>
  </Passenger>
  <Path>
    <Segment xsi:type="TrainSegment">
      <Source>8711300</Source>
      <Destination>8011068</Destination>
      <DepartureTime>2027-09-14T07:20:00+02:00</DepartureTime>
      <ArrivalTime>2027-09-14T10:59:00+02:00</ArrivalTime>
      <Carrier>1187</Carrier>
      <Train>9561</Train>
      <Class>FIRST</Class>
      <Seat Passenger="C4001" Coach="11" Number="63"/>
    </Segment>
    <Segment xsi:type="TrainSegment">
      <Source>8011068</Source>
      <Destination>8711300</Destination>
      <DepartureTime>2027-09-15T18:56:00+02:00</DepartureTime>
      <ArrivalTime>2027-09-15T22:52:00+02:00</ArrivalTime>
      <Carrier>1080</Carrier>
      <Train>9550</Train>
      <Class>FIRST</Class>
      <Seat Passenger="C4001" Coach="9" Number="104"/>
    </Segment>
  </Path>
  <Price Currency="EUR">318.25</Price>
  <Payment><Invoice Account="AC-000093"/></Payment>
</PreBooking>
