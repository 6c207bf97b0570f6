public class Pig {
    private static final int WINNING_SCORE = 100;
    private static final int HOLD_AT = 20;

    private GVdie die1;
    private GVdie die2;
    private int playerScore;
    private int computerScore;
    private int roundScore;
    private boolean playerIsUp;

    /** Makes the dice, and starts a game. */
    public Pig() {
        die1 = new GVdie();
        die2 = new GVdie();
        restart();
        System.out.println("Welcome!");
    }

    /** Returns the round score. */
    public int getRoundScore() {
        return roundScore;
    }

    /** Returns the player's score. */
    public int getPlayerScore() {
        return playerScore;
    }

    /** Returns the computer's score. */
    public int getComputerScore() {
        return computerScore;
    }

    /** Rolls the dice. */
    private void rollDice() {
        die1.roll();
        die2.roll();
        if (die1.getValue() == 1 || die2.getValue() == 1) {
            roundScore = 0;
        } else {
            roundScore += die1.getValue() + die2.getValue();
        }
        System.out.println("Round: " + roundScore);
    }

    /** Rolls once for the player. */
    public void playerRolls() {
        rollDice();
        if (isTwoOnes()) {
            playerScore = 0;
        }
        if (roundScore == 0 || playerScore + roundScore >= WINNING_SCORE) {
            playerHolds();
        }
        if (playerWon()) {
            System.out.println("You win!");
        }
    }

    /** Banks the player's round. */
    public void playerHolds() {
        playerScore += roundScore;
        roundScore = 0;
        playerIsUp = false;
        System.out.println("Player: " + playerScore);
    }

    /** Plays the computer's turn. */
    public void computerTurn() {
        computerScore = wholeTurn(computerScore);
        playerIsUp = true;
        System.out.println("Computer: " + computerScore);
    }

    /** Starts a new game. */
    public void restart() {
        playerScore = 0;
        computerScore = 0;
        roundScore = 0;
        playerIsUp = true;
    }

    /** Returns a die by its number. */
    public GVdie getDie(int number) {
        return number == 1 ? die1 : die2;
    }

    /** Whether the player has won. */
    public boolean playerWon() {
        return playerScore >= WINNING_SCORE;
    }

    /** Whether the computer has won. */
    public boolean computerWon() {
        return computerScore >= WINNING_SCORE;
    }

    /** Plays the player's turn. */
    public void playerTurn() {
        playerScore = wholeTurn(playerScore);
        playerHolds();
    }

    /** Plays a whole game. */
    public void autoGame() {
        restart();
        int turns = 0;
        while (!playerWon() && !computerWon()) {
            if (playerIsUp) {
                playerTurn();
            } else {
                computerTurn();
            }
            turns++;
        }
        System.out.println(playerWon() ? "The player wins!" : "The computer wins!");
        System.out.println("Turns taken: " + turns);
    }

    /** Whether the player is up. */
    public boolean isPlayerTurn() {
        return playerIsUp;
    }

    /** Whether both dice show a 1. */
    private boolean isTwoOnes() {
        return die1.getValue() + die2.getValue() == 2;
    }

    /** Plays a whole turn, and returns the new score. */
    private int wholeTurn(int score) {
        rollDice();
        while (roundScore > 0 && roundScore < HOLD_AT && score + roundScore < WINNING_SCORE) {
            rollDice();
        }
        int after = isTwoOnes() ? 0 : score + roundScore;
        roundScore = 0;
        return after;
    }
}
