<?xml version="1.0" encoding="UTF-8"?>
<PreBooking xmlns="https://example.org/prebooking" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" Id="R4T8ZD">
  <Date>2027-04-12T18:05:41+02:00</Date>
  <Email>family@example.org</Email>
  <Passenger Id="C2002">
    <Name><First>Given B</First><Last>Family B</Last></Name>
    <Category>ADULT</Category>
    <BirthDate>1985-06-21</BirthDate>
  </Passenger>
  <Passenger Id="C2001">
    <Name><First>Given C</First><Last>Family B</Last></Name>
    <Category>CHILD</Category>
    <BirthDate>2019-11-03</BirthDate>
  </Passenger>
  <Path>
    <Segment xsi:type="TrainSegment">
      <Source>8020347</Source>
      <Destination>8101187</Destination>
      <DepartureTime>2027-07-03T07:34:00+02:00</DepartureTime>
      <ArrivalTime>2027-07-03T09:18:00+02:00</ArrivalTime>
      <Carrier>1080</Carrier>
      <Train>81</Train>
      <Class>SECOND</Class>
      <Seat Passenger="C2002" Coach="12" Number="45"/>
      <Seat Passenger="C2001" Coach="12" Number="46"/>
    </Segment>
    <Segment xsi:type="TrainSegment">
      <Source>8101187</Source>
      <Destination>8302026</Destination>
      <DepartureTime>2027-07-03T11:24:00+02:00</DepartureTime>
      <ArrivalTime>2027-07-03T13:27:00+02:00</ArrivalTime>
      <Carrier>1181</Carrier>
      <Train>85</Train>
      <Class>SECOND</Class>
      <Seat Passenger="C2002" Coach="7" Number="21"/>
      <Seat Passenger="C2001" Coach="7" Number="22"/>
    </Segment>
    <Segment xsi:type="BusSegment">
      <Source>8302026</Source>
      <Destination>8302216</Destination>
      <DepartureTime>2027-07-03T14:00:00+02:00</DepartureTime>
      <Carrier>3270</Carrier>
      <Line>B 201</Line>
    </Segment>
  </Path>
  <Price Currency="EUR">187.50</Price>
  <Payment><Card Token="tok-5f2c91"/></Payment>
  <Comment>Seats side by side &amp; near the luggage rack, please.</Comment>
</PreBooking>
