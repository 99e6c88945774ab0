<?xml version="1.0" encoding="UTF-8"?>
<Board xmlns="https://example.org/board">
  <Station>Milano Centrale</Station>
  <Departure Train="9521" Time="2030-05-14T08:10:00+02:00"/>
  <Departure Train="0312" Time="2030-05-14T08:25:00+02:00"/>
</Board>
