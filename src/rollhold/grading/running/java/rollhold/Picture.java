package rollhold;

/** Lets a window show a die. Swing is slow to load, so compiler.py also makes one without it. */
@SuppressWarnings("serial")
public class Picture extends javax.swing.JComponent {}
