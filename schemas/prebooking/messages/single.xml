<?xml version="1.0" encoding="UTF-8"?>
<PreBooking xmlns="https://example.org/prebooking" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" Id="K7Q2MX">
  <Date>2027-03-01T09:30:00+01:00</Date>
  <Passenger Id="C1001">
    <Name><First>Given A</First><Last>Family A</Last></Name>
    <Category>ADULT</Category>
  </Passenger>
  <Path>
    <Segment xsi:type="TrainSegment">
      <Source>8301700</Source>
      <Destination>8308409</Destination>
      <DepartureTime>2027-03-15T08:10:00+01:00</DepartureTime>
      <ArrivalTime>2027-03-15T11:20:00+01:00</ArrivalTime>
      <Carrier>1183</Carrier>
      <Train>9611</Train>
      <Class>SECOND</Class>
    </Segment>
  </Path>
  <Price Currency="EUR">49.90</Price>
</PreBooking>
