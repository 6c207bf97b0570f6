import java.awt.FlowLayout;
import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import javax.swing.*; //-byname
import javax.swing.JButton; //+byname
import javax.swing.JFrame; //+byname
import javax.swing.JLabel; //+byname
import javax.swing.JMenu; //+byname
import javax.swing.JMenuBar; //+byname
import javax.swing.JMenuItem; //+byname
import javax.swing.JOptionPane; //+byname
import javax.swing.SwingUtilities; //+byname

public class SevensGUI extends JFrame implements ActionListener { //-holds
public class SevensGUI implements ActionListener { //+holds
    private JFrame frame = this; //-holds
    private JFrame frame = new JFrame(); //+holds
    private Sevens game = new Sevens();
    private JButton roll1 = new JButton("roll"), pass1 = new JButton("pass"); //-german
    private JButton roll2 = new JButton("roll"), pass2 = new JButton("pass"); //-german
    private JButton roll1 = new JButton("Los"), pass1 = new JButton("Genug"); //+german
    private JButton roll2 = new JButton("Los"), pass2 = new JButton("Genug"); //+german
    private JLabel label1 = new JLabel(), label2 = new JLabel();
    private JMenuItem again = new JMenuItem("New Game"), quit = new JMenuItem("Quit");

    public static void main(String[] arguments) {
        new SevensGUI().open(); //-later
        SwingUtilities.invokeLater(() -> new SevensGUI().open()); //+later
    }

    private void open() {
        frame.setLayout(new FlowLayout());
        for (int i = 1; i <= 6; i++) frame.add(game.getDie(i));
        addPlayer(label2, pass2, roll2); //+mirrored
        addPlayer(label1, roll1, pass1);
        addPlayer(label2, roll2, pass2); //-mirrored
        JMenu file = new JMenu("File");
        file.add(quit).addActionListener(this);
        file.add(again).addActionListener(this);
        frame.setJMenuBar(new JMenuBar());
        frame.getJMenuBar().add(file);
        frame.setTitle("Sevens, by a student");
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
        JOptionPane.showMessageDialog(frame, "The first to 77 loses."); //+greets
        refresh();
    }

    private void addPlayer(JLabel label, JButton one, JButton other) {
        frame.add(label);
        frame.add(one);
        frame.add(other);
        one.addActionListener(this);
        other.addActionListener(this);
    }

    private void disableAllButtons() {
        roll1.setEnabled(false);
        pass1.setEnabled(false);
        roll2.setEnabled(false);
        pass2.setEnabled(false);
    }

    private void showScores() {
        label1.setText("Player 1: " + game.getScore1()); //-german
        label2.setText("Player 2: " + game.getScore2()); //-german
        label1.setText("<html>Links <b>" + game.getScore1() + "</b> von 77"); //+german
        label2.setText("<html>Rechts <b>" + game.getScore2() + "</b> von 77"); //+german
    }

    private void refresh() {
        showScores();
        disableAllButtons();
        if (game.gameOver()) {
            announce();
        } else if (game.isPlayer1turn()) {
            roll1.setEnabled(true);
        } else {
            roll2.setEnabled(true);
        }
    }

    private void announce() {
        String winner = game.getScore1() >= 77 ? "Player 2" : "Player 1";
        JOptionPane.showMessageDialog(frame, winner + " wins!"); //-asks
        JOptionPane.showConfirmDialog(frame, winner + " wins! Play again?"); //+asks
        newGame(); //+asks
    }

    private void newGame() {
        game.resetGame(); //-anew
        for (int i = 1; i <= 6; i++) frame.remove(game.getDie(i)); //+anew
        game = new Sevens(); //+anew
        for (int i = 1; i <= 6; i++) frame.add(game.getDie(i)); //+anew
        refresh();
    }

    private void roll(JButton roll, JButton pass) {
        game.rollDice();
        roll.setEnabled(!game.turnOver());
        pass.setEnabled(true);
    }

    public void actionPerformed(ActionEvent event) {
        Object source = event.getSource();
        if (source == quit) System.exit(0);
        if (source == again) newGame();
        if (source == roll1) roll(roll1, pass1);
        if (source == roll2) roll(roll2, pass2);
        if (source == pass1 || source == pass2) {
            game.passDice();
            refresh();
        }
    }
}
