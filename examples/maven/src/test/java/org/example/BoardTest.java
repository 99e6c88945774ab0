package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import javax.xml.bind.JAXB;
import org.example.board.Board;
import org.example.board.Departure;
import org.junit.jupiter.api.Test;
import st4rt.convertor.empire.annotation.RdfsClass;

class BoardTest {
    @Test
    void readsAMessageWithTheGeneratedClasses() {
        Board board = JAXB.unmarshal(getClass().getResource("/board.xml"), Board.class);

        assertEquals("Milano Centrale", board.getStation());
        assertEquals("0312", board.getDeparture().get(1).getTrain());
    }

    @Test
    void theClassesCarryTheMapping() {
        assertEquals("ref:Call", Departure.class.getAnnotation(RdfsClass.class).value());
    }
}
