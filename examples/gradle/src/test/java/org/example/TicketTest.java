package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import javax.xml.bind.JAXB;
import org.example.ticket.Ticket;
import org.junit.jupiter.api.Test;

class TicketTest {
    @Test
    void readsAPriceAsItIsSpelled() {
        Ticket ticket = JAXB.unmarshal(getClass().getResource("/ticket.xml"), Ticket.class);

        assertEquals("12.10", ticket.getPrice().getAmount());
        assertEquals("EUR", ticket.getPrice().getCurrency());
    }
}
