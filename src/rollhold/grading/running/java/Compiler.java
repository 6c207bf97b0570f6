import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Keeps javac running, which makes it ten times as fast as starting it for each student. Each
 * request is one line, with tabs between its words:
 *
 * <pre>
 * compile ARGUMENT...    answers with javac's messages
 * parse SOURCE           answers with a line of classes, one of parts, and the source to run
 * </pre>
 *
 * SOURCE and the answers are in Base64. Java runs this from its source, so it must be one file.
 */
public final class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final int TROUBLE = 3; // javac's own status for a fault of the machine

    public static void main(String[] arguments) throws IOException {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            String[] words = line.split("\t", -1);
            ByteArrayOutputStream said = new ByteArrayOutputStream();
            int status = 0;
            if (words[0].equals("compile")) {
                status = JAVAC.run(null, said, said, Arrays.copyOfRange(words, 1, words.length));
                // javac reports a full disk as if it were an error in the code.
                status = said.toString().contains("error: error while writing") ? TROUBLE : status;
            } else {
                String source = new String(Base64.getDecoder().decode(words[1]), UTF_8);
                said.writeBytes(outline(source).getBytes(UTF_8));
            }
            String answer = Base64.getEncoder().encodeToString(said.toByteArray());
            System.out.println("rollhold-compiler " + status + " " + answer);
        }
    }

    /** Parses a source file, and returns its classes, its parts and its changed text. */
    private static String outline(String source) throws IOException {
        URI name = URI.create("string:///Student.java");
        JavaFileObject file = new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return source;
            }
        };
        JavacTask task = (JavacTask) JAVAC.getTask(
            null, null, error -> { }, List.of("-proc:none"), null, List.of(file));
        CompilationUnitTree unit = task.parse().iterator().next();
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        Editor editor = new Editor(source, unit, positions);
        editor.scan(unit, null);
        Parts parts = new Parts(unit, positions);
        parts.scan(unit, "");
        return classesOf(unit, positions) + "\n" + parts.found + "\n" + editor.result();
    }

    /** Returns the line of a declaration. It would itself start at any annotation above it. */
    private static long lineOf(Tree node, CompilationUnitTree unit, SourcePositions positions) {
        Tree type = node instanceof MethodTree ? ((MethodTree) node).getReturnType() : null;
        long start = positions.getStartPosition(unit, Objects.requireNonNullElse(type, node));
        return unit.getLineMap().getLineNumber(Math.max(0, start));
    }

    /** Lists the outermost classes as "Name method:line method:line;", the public one first. */
    private static String classesOf(CompilationUnitTree unit, SourcePositions positions) {
        StringBuilder classes = new StringBuilder();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree) {
                ClassTree type = (ClassTree) declaration;
                StringBuilder entry = new StringBuilder(type.getSimpleName());
                for (Tree member : type.getMembers()) {
                    if (member instanceof MethodTree) {
                        entry.append(" ").append(((MethodTree) member).getName());
                        entry.append(":").append(lineOf(member, unit, positions));
                    }
                }
                boolean isPublic = type.getModifiers().getFlags().contains(Modifier.PUBLIC);
                classes.insert(isPublic ? 0 : classes.length(), entry + ";");
            }
        }
        return classes.toString();
    }

    /**
     * Lists each declared name and whole number as "kind name line class trait trait;". Each visit
     * is given the name of the class that it is in.
     */
    private static final class Parts extends TreePathScanner<Void, String> {
        private final StringBuilder found = new StringBuilder();
        private final CompilationUnitTree unit;
        private final SourcePositions positions;

        Parts(CompilationUnitTree unit, SourcePositions positions) {
            this.unit = unit;
            this.positions = positions;
        }

        @Override
        public Void visitClass(ClassTree node, String owner) {
            add("class", node.getSimpleName(), node, owner, "");
            return super.visitClass(node, node.getSimpleName().toString());
        }

        @Override
        public Void visitMethod(MethodTree node, String owner) {
            add("method", node.getName(), node, owner, traitsOf(node.getModifiers()));
            return super.visitMethod(node, owner);
        }

        @Override
        public Void visitVariable(VariableTree node, String owner) {
            String kind = parent() instanceof ClassTree ? "field" : "variable";
            add(kind, node.getName(), node, owner, traitsOf(node.getModifiers()));
            return super.visitVariable(node, owner);
        }

        @Override
        public Void visitLiteral(LiteralTree node, String owner) {
            if (node.getKind() == Tree.Kind.INT_LITERAL) {
                boolean isCompared = parent().getKind().name().matches(".*(THAN|EQUAL).*");
                add("number", node.getValue(), node, owner, isCompared ? "compared" : "");
            }
            return null;
        }

        private Tree parent() {
            return getCurrentPath().getParentPath().getLeaf();
        }

        private static String traitsOf(ModifiersTree modifiers) {
            String flags = modifiers.getFlags().toString().replaceAll("[^a-z ]", "");
            boolean overrides = modifiers.getAnnotations().toString().contains("@Override");
            return overrides ? flags + " overrides" : flags;
        }

        private void add(String kind, Object name, Tree node, String owner, String traits) {
            long line = lineOf(node, unit, positions);
            found.append(kind + " " + name + " " + line + " " + owner + " " + traits + ";");
        }
    }

    /**
     * Copies a source file with a few changes. It moves the file out of its package, to be with our
     * GVdie. It sends pauses, exits and random numbers to StandIns. And it adds hooks, through
     * which the host can find the game, replace a faulty method, end an endless loop, and
     * get a window open in spite of a fault.
     */
    private static final class Editor extends TreePathScanner<Void, Void> {
        private static final String STAND_INS = "rollhold.StandIns.";
        private static final String PACKAGE = "([a-z.]+\\.)?";
        private static final String[][] REPLACED = {
            {"(Thread(\\.currentThread\\(\\))?|TimeUnit\\.\\w+)\\.sleep", "sleep"},
            {"System\\.exit|Runtime\\.getRuntime\\(\\)\\.(exit|halt)", "exit"},
            {"Math\\.random", "RANDOM.nextDouble"},
            {"Collections\\.shuffle", "shuffle"},
            {"ThreadLocalRandom\\.current\\(\\)\\.(?<method>\\w+)", "RANDOM.${method}"},
        };

        private final String source;
        private final CompilationUnitTree unit;
        private final SourcePositions positions;
        private final StringBuilder copy = new StringBuilder();
        private final boolean isWindow;
        private int copied; // how much of the source has been dealt with

        Editor(String source, CompilationUnitTree unit, SourcePositions positions) {
            this.source = source;
            this.unit = unit;
            this.positions = positions;
            isWindow = source.contains("JFrame") || source.contains("ActionListener");
        }

        String result() {
            return copy + source.substring(copied);
        }

        @Override
        public Void visitPackage(PackageTree node, Void nothing) {
            return replace(node, "");
        }

        @Override
        public Void visitImport(ImportTree node, Void nothing) {
            String name = node.getQualifiedIdentifier().toString();
            boolean isJavas = name.matches("(javax?|jdk|com\\.sun|org\\.w3c|org\\.xml)\\..*");
            return isJavas ? null : replace(node, "");
        }

        @Override
        public Void visitClass(ClassTree node, Void nothing) {
            if (unit.getTypeDecls().contains(node) && node.getKind() == Tree.Kind.CLASS
                    && !node.getMembers().isEmpty()) {
                long start = positions.getStartPosition(unit, node.getMembers().get(0));
                addHook(start, "{ " + STAND_INS + "made(this); }");
            }
            return super.visitClass(node, nothing);
        }

        @Override
        public Void visitMethod(MethodTree node, Void nothing) {
            List<? extends VariableTree> parameters = node.getParameters();
            String type = String.valueOf(node.getReturnType());
            boolean givesDie = type.equals("GVdie") && parameters.size() == 1
                && String.valueOf(parameters.get(0).getType()).equals("int");
            boolean isPlain = type.matches("void|int|boolean") && parameters.isEmpty();
            boolean isStatic = node.getModifiers().getFlags().contains(Modifier.STATIC);
            if ((givesDie || isPlain) && !isStatic && node.getBody() != null) {
                String number = givesDie ? parameters.get(0).getName().toString() : "0";
                String test = "replaces(this, \"" + node.getName() + "\", " + number + ")";
                String answer = type.equals("void") ? "" : STAND_INS + "answer()";
                long brace = positions.getStartPosition(unit, node.getBody());
                addHook(brace + 1, "if (" + STAND_INS + test + ") return " + answer + ";");
            }
            return super.visitMethod(node, nothing);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree node, Void nothing) {
            String called = node.getMethodSelect().toString();
            for (String[] standIn : REPLACED) {
                String pattern = PACKAGE + "(" + standIn[0] + ")";
                if (called.matches(pattern)) {
                    String ours = STAND_INS + called.replaceAll(pattern, standIn[1]);
                    replace(node.getMethodSelect(), ours);
                }
            }
            return super.visitMethodInvocation(node, nothing);
        }

        @Override
        public Void visitNewClass(NewClassTree node, Void nothing) {
            // With no seed, or a seed from the clock, it would differ from run to run.
            String unseeded = "new " + PACKAGE + "Random\\((System\\.\\w+\\(\\))?\\)";
            if (node.toString().matches(unseeded)) {
                replace(node, "new java.util.Random(" + STAND_INS + "RANDOM.nextLong())");
            } else if (isWindow && node.toString().matches("new \\w+\\(\\)")) {
                Tree name = node.getIdentifier();
                addHook(positions.getStartPosition(unit, node), STAND_INS + "itself(" + STAND_INS
                    + "makes(\"" + name + "\") ? " + STAND_INS + "<" + name + ">answer() : ");
                addHook(positions.getEndPosition(unit, node), ")");
            }
            return super.visitNewClass(node, nothing);
        }

        @Override
        public Void visitExpressionStatement(ExpressionStatementTree node, Void nothing) {
            Tree parent = getCurrentPath().getParentPath().getLeaf();
            boolean standsAlone = parent instanceof BlockTree || parent instanceof IfTree
                || parent instanceof ForLoopTree && ((ForLoopTree) parent).getStatement() == node;
            boolean isCall = node.getExpression() instanceof MethodInvocationTree
                && !node.toString().matches("(?s)(super|this)\\(.*");
            if (!(isWindow && standsAlone && isCall)) {
                return super.visitExpressionStatement(node, nothing);
            }
            addHook(positions.getStartPosition(unit, node), "try {");
            super.visitExpressionStatement(node, nothing);
            addHook(positions.getEndPosition(unit, node),
                "} catch (RuntimeException $slip) { " + STAND_INS + "forgive($slip); }");
            return null;
        }

        @Override
        public Void visitWhileLoop(WhileLoopTree node, Void nothing) {
            guard(node.getCondition());
            return scan(node.getStatement(), nothing);
        }

        @Override
        public Void visitDoWhileLoop(DoWhileLoopTree node, Void nothing) {
            scan(node.getStatement(), nothing);
            guard(node.getCondition());
            return null;
        }

        /** Scans a loop's condition, and makes it ask StandIns.mayLoop as well. */
        private void guard(ExpressionTree condition) {
            Tree test = condition instanceof ParenthesizedTree
                ? ((ParenthesizedTree) condition).getExpression() : condition;
            // The compiler knows that `while (1 == 1)` never ends, and the code may rely on that.
            boolean varies = test instanceof BinaryTree && test.toString().matches("(?s).*[a-z].*");
            if (varies) {
                addHook(positions.getStartPosition(unit, test), "(");
            }
            scan(test, null);
            if (varies) {
                addHook(positions.getEndPosition(unit, test), ") && " + STAND_INS + "mayLoop()");
            }
        }

        /** Inserts code between two marks, by which compiler.py can take it out again. */
        private void addHook(long at, String code) {
            if (copied <= at && at <= source.length()) {
                copy.append(source, copied, (int) at).append("/*hook*/" + code + "/*end*/");
                copied = (int) at;
            }
        }

        /** Replaces a node's text. Its line breaks stay, so that messages have the right lines. */
        private Void replace(Tree node, String text) {
            int start = (int) positions.getStartPosition(unit, node);
            int end = (int) positions.getEndPosition(unit, node);
            if (copied <= start && start < end) { // a syntax error can leave a node with no place
                copy.append(source, copied, start).append(text);
                copy.append(source.substring(start, end).replaceAll("[^\r\n]", ""));
                copied = end;
            }
            return null;
        }
    }
}
