import java.awt.Color;
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.*;

/**
 * A window in which two people play Sevens. It knows none of the rules: it
 * calls your class Sevens, and shows what that says.
 *
 * It has gaps for you to fill. Each is marked with FIX ME and a number.
 */
@SuppressWarnings("serial")
public class SevensGUI extends JFrame implements ActionListener {
    private static final Color FELT = new Color(31, 102, 80);
    private static final Font LARGE = new Font(Font.SANS_SERIF, Font.BOLD, 18);
    private static final int DICE = 6;

    private Sevens game;
    private JPanel table;
    private JMenuItem newGameItem;
    private JMenuItem quitItem;

    private JLabel label1;
    private JButton roll1;
    private JButton pass1;

    private JLabel label2;
    private JButton roll2;
    private JButton pass2;

    /** Opens the window. */
    public static void main(String[] args) {
        SwingUtilities.invokeLater(() -> {
            SevensGUI window = new SevensGUI();

            window.setTitle("Game of Sevens, by Red");
            window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
            window.pack();
            window.setLocationRelativeTo(null);
            window.setVisible(true);
        });
    }

    /** Makes a game, and the parts of the window that show it. */
    public SevensGUI() {
        game = new Sevens();

        // The table is a grid with six columns. The dice are in its top row, which is row 0.
        table = new JPanel(new GridBagLayout());
        table.setBackground(FELT);
        table.setBorder(BorderFactory.createEmptyBorder(16, 16, 16, 16));
        setContentPane(table);
        setJMenuBar(makeMenus());
        for (int column = 0; column < DICE; column++) {
            place(game.die(column + 1), column, 0, 1);
        }

        label1 = makeLabel("Player 1: 0");
        roll1 = makeButton("Roll");
        pass1 = makeButton("Pass");
        place(label1, 0, 1, 3);
        place(roll1, 0, 2, 3);
        place(pass1, 0, 3, 3);

        label2 = makeLabel("Player 2: 0");
        roll2 = makeButton("Roll");
        pass2 = makeButton("Pass");
        place(label2, 3, 1, 3);
        place(roll2, 3, 2, 3);
        place(pass2, 3, 3, 3);

        newGame();
    }

    /** Disables both players' buttons. */
    private void disableAllButtons() {
        roll1.setEnabled(false);
        pass1.setEnabled(false);
        roll2.setEnabled(false);
        pass2.setEnabled(false);
    }

    /** Starts a new game. */
    private void newGame() {
        game.resetGame();
        disableAllButtons();
        roll1.setEnabled(true);
        showScores();
    }

    /** Shows both players' scores. */
    private void showScores() {
        label1.setText("Player 1: " + game.getScore1());
        label2.setText("Player 2: " + game.getScore2());
    }

    /** Answers a click on a button or a menu item. */
    @Override
    public void actionPerformed(ActionEvent event) {
        Object source = event.getSource();
        if (source == quitItem) {
            System.exit(0);
        }
        if (source == newGameItem) { newGame(); return; }

        if (source == roll1) {
            game.rollDice();
        }
        if (source == roll2) { game.rollDice(); }
        if (source == pass1 || source == pass2) { game.passDice(); }

        showScores();
        enableButtons();
        if (game.gameOver()) {
            disableAllButtons();
            int winner = game.getScore1() < game.getScore2() ? 1 : 2;
            JOptionPane.showMessageDialog(this, "Player " + winner + " wins!");
        }
    }

    /** Enables the buttons that may be used next. */
    private void enableButtons() {
        disableAllButtons();
        (game.isPlayer1turn() ? roll1 : roll2).setEnabled(!game.turnOver());
        (game.isPlayer1turn() ? pass1 : pass2).setEnabled(!game.die(1).isBlank());
    }

    /** Puts a part into the table's grid, where it takes up this many columns. */
    private void place(JComponent part, int column, int row, int columns) {
        GridBagConstraints where = new GridBagConstraints();
        where.gridx = column;
        where.gridy = row;
        where.gridwidth = columns;
        where.fill = GridBagConstraints.HORIZONTAL;
        where.insets = new Insets(6, 6, 6, 6);
        table.add(part, where);
    }

    /** Returns a label in large white letters. */
    private JLabel makeLabel(String text) {
        JLabel label = new JLabel(text, SwingConstants.CENTER);
        label.setFont(LARGE);
        label.setForeground(Color.WHITE);
        return label;
    }

    /** Returns a button whose clicks go to actionPerformed. */
    private JButton makeButton(String text) {
        JButton button = new JButton(text);
        button.setFont(LARGE);
        button.addActionListener(this);
        return button;
    }

    /** Returns the menu bar, whose clicks go to actionPerformed. */
    private JMenuBar makeMenus() {
        newGameItem = new JMenuItem("New Game");
        newGameItem.addActionListener(this);
        quitItem = new JMenuItem("Quit");
        quitItem.addActionListener(this);

        JMenu menu = new JMenu("File");
        menu.add(newGameItem);
        menu.add(quitItem);
        JMenuBar menus = new JMenuBar();
        menus.add(menu);
        return menus;
    }
}
