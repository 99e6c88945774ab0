<?xml version="1.0" encoding="UTF-8"?>
<PreBooking xmlns="https://example.org/prebooking" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" Id="W9H3LB">
  <Date>2027-05-20T07:48:12Z</Date>
  <Email>assistance@example.org</Email>
  <Passenger Id="C3001">
    <Name><First>Given D</First><Last>Family D</Last></Name>
    <Category>SENIOR</Category>
    <BirthDate>1949-02-14</BirthDate>
    <Assistance>LUGGAGE WHEELCHAIR</Assistance>
  </Passenger>
  <Passenger Id="C3002">
    <Name><First>Given E</First><Last>Family E</Last></Name>
    <Category>ADULT</Category>
    <Assistance>GUIDE</Assistance>
  </Passenger>
  <Path>
    <Segment xsi:type="BusSegment">
      <Source>8501026</Source>
      <Destination>8501008</Destination>
      <DepartureTime>2027-06-08T09:05:00+02:00</DepartureTime>
      <ArrivalTime>2027-06-08T09:25:00+02:00</ArrivalTime>
      <Carrier>3881</Carrier>
      <Line>10</Line>
    </Segment>
    <Segment xsi:type="TrainSegment">
      <Source>8501008</Source>
      <Destination>8768600</Destination>
      <DepartureTime>2027-06-08T10:29:00+02:00</DepartureTime>
      <ArrivalTime>2027-06-08T13:42:00+02:00</ArrivalTime>
      <Carrier>1187</Carrier>
      <Train>9768</Train>
      <Class>FIRST</Class>
      <Seat Passenger="C3001" Coach="1" Number="11A"/>
    </Segment>
  </Path>
  <Price Currency="EUR">264.00</Price>
  <Payment><Invoice Account="AC-004417"/></Payment>
  <Comment>Meet at the café by platform 8.</Comment>
</PreBooking>
