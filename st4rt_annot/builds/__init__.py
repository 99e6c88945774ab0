"""Hook generation and checks into Maven and Gradle builds."""
