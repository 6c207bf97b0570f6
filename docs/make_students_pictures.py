"""Photographs the finished students' windows, for the assignments' pages: `make pictures`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.making import make_assignment
from rollhold.grading.assignment.templates import FOLDER
from tests.grading.homework import do_homework, javac

# For each game: the faces, and what is clicked. That is a field of the window, or a die's number.
PLAY = {
    "pig": ("45, 56, 66, 25", "roll hold computer roll"),
    "sevens": ("222233, 113313, 326415", "roll1 pass1 roll2 pass2 roll1 1 4"),
}
JAVA = """
import java.awt.image.BufferedImage;
import javax.swing.*;

public class Photo {{
    public static void main(String[] args) throws Exception {{
        GVdie.script({faces});
        {window} window = new {window}();
        window.pack();
        for (String name : "{clicks}".split(" ")) {{
            if (name.length() == 1) {{
                GVdie.getRolled().get(11 + Integer.parseInt(name)).setHeld(true);
            }} else {{
                var field = {window}.class.getDeclaredField(name + "{suffix}");
                field.setAccessible(true);
                ((JButton) field.get(window)).doClick();
            }}
        }}
        JRootPane pane = window.getRootPane();
        pane.validate();
        var picture = new BufferedImage(pane.getWidth(), pane.getHeight(), 1);
        pane.paint(picture.getGraphics());
        javax.imageio.ImageIO.write(picture, "png", new java.io.File(args[0]));
        System.exit(0);
    }}
}}
"""
PYTHON = """
import sys
from PIL import ImageGrab
from GVdie import GVdie
from {game}_gui import {window}

GVdie.script({faces})
window = {window}()
window.geometry("+0+0")
for name in "{clicks}".split():
    if name.isdigit():
        window.views[int(name) - 1].click()
    else:
        getattr(window, name + "{suffix}").invoke()
window.after(500, window.quit)
window.mainloop()
right, bottom = window.winfo_width(), window.winfo_rooty() + window.winfo_height()
ImageGrab.grab((0, 0, right, bottom)).save(sys.argv[1], optimize=True)
"""


def photograph(game, language, folder):
    make_assignment(folder, game, language)
    do_homework(folder)
    is_java, (rolls, clicks) = language is Language.JAVA, PLAY[game]
    code = (JAVA if is_java else PYTHON).format(
        game=game,
        window=f"{game.title()}GUI",
        faces=", ".join(filter(str.isdigit, rolls)),
        clicks=clicks,
        suffix="" if game == "sevens" else "Button" if is_java else "_button",
    )
    if is_java:
        (folder / "handout/Photo.java").write_text(code, encoding="utf-8")
        javac(folder / "handout", "Photo.java")
    command = (
        ["java", "-Dawt.useSystemAAFontSettings=on", "Photo"]
        if is_java
        else [sys.executable, "-c", code]
    )
    picture = FOLDER / game / "files" / f"window-{language}.png"
    subprocess.run(
        [*command, picture], cwd=folder / "handout", check=True, stdout=subprocess.DEVNULL
    )


if __name__ == "__main__":
    for game in PLAY:
        for language in Language:
            with tempfile.TemporaryDirectory() as folder:
                photograph(game, language, Path(folder))
