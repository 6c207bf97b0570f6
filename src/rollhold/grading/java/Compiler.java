import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.util.Base64;
import javax.tools.ToolProvider;

/**
 * Runs javac once for each line of arguments, which are split by tabs. Once it is warm, that is ten
 * times as fast as starting javac each time. It answers with the status, and the message in Base64.
 */
public final class Compiler {
    public static void main(String[] arguments) throws Exception {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            ByteArrayOutputStream said = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, said, said, line.split("\t"));
            System.out.println(status + " " + Base64.getEncoder().encodeToString(said.toByteArray()));
        }
    }
}
