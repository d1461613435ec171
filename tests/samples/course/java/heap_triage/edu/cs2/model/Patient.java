package edu.cs2.model;

public class Patient {
    private static int issued = 0;
    private final int ticket = ++issued;
    private final int level;

    public Patient(int level) { this.level = level; }

    public int getLevel() { return level; }

    public int getTicket() { return ticket; }

    @Override
    public String toString() { return "ticket " + ticket + ", level " + level; }
}
