<?xml version="1.0" encoding="UTF-8"?>
<Ticket xmlns="https://example.org/ticket">
  <Holder>A. Traveller</Holder>
  <Price Amount="12.10" Currency="EUR"/>
</Ticket>
