// The oracle for Java: javac's parser, behind the protocol of ../src/oracle.rs.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.Pattern;
import javax.tools.*;

class Java {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    // Without the second, `"a" + "b"` is one literal.
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-XDallowStringFolding=false");

    // The codes of the parser's errors that the grammar leaves to a later pass.
    private static final Pattern NOT_SYNTAX = Pattern.compile(
            "invalid.meth.decl.ret.type.req|repeated.modifier|int.number.too.large"
                    + "|restricted.type.not.allowed|varargs.must.be.last"
                    + "|record.cannot.declare.instance.fields");

    public static void main(String[] arguments) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            var request = Json.strings(line);
            System.out.println(answer(request.get("text").getFirst(), request.get("nodes")));
        }
    }

    private static String answer(String text, List<String> wanted) throws IOException {
        var file = new SimpleJavaFileObject(URI.create("A.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        var errors = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) JAVAC.getTask(null, FILES, errors, OPTIONS, null, List.of(file));
        var unit = task.parse().iterator().next();
        for (var error : errors.getDiagnostics()) {
            if (error.getKind() == Diagnostic.Kind.ERROR) {
                boolean isSyntax = !NOT_SYNTAX.matcher(error.getCode()).find();
                return refusal(error.getMessage(Locale.ROOT), error.getLineNumber(), isSyntax);
            }
        }
        var positions = Trees.instance(task).getSourcePositions();
        if (new LateErrors().scan(unit, null) instanceof Tree wrong) {
            long line = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, wrong));
            return refusal("javac refuses this " + wrong.getKind() + " after parsing", line, true);
        }
        var spans = new Spans(text, unit, positions, wanted);
        spans.scan(unit, null);
        return "{\"spans\": [" + spans.found + "]}";
    }

    private static String refusal(String message, long line, boolean isSyntax) {
        return "{\"error\": %s, \"line\": %d, \"unexpected\": %b}"
                .formatted(Json.quote(message), Math.max(1, line), isSyntax);
    }
}

/** Finds what the specification's grammar refuses, but javac's parser leaves to a later pass. */
class LateErrors extends TreeScanner<Tree, Void> {
    @Override
    public Tree reduce(Tree one, Tree other) {
        return one != null ? one : other;
    }

    // A constructor with no body.
    @Override
    public Tree visitMethod(MethodTree tree, Void unused) {
        boolean isWrong = tree.getReturnType() == null && tree.getBody() == null;
        return isWrong ? tree : super.visitMethod(tree, unused);
    }

    // Both a pattern and a constant, as in `case A b, C`.
    @Override
    public Tree visitCase(CaseTree tree, Void unused) {
        boolean isWrong = tree.getLabels().stream().anyMatch(PatternCaseLabelTree.class::isInstance)
                && !tree.getExpressions().isEmpty();
        return isWrong ? tree : super.visitCase(tree, unused);
    }
}

/** Gathers the spans of a tree, under the specification's names. */
class Spans extends TreeScanner<Void, Tree> {
    private static final Pattern TRIVIA = Pattern.compile("(?:\\s|//.*|/\\*(?s:.*?)\\*/)*+");

    final StringJoiner found = new StringJoiner(",");
    private final String text;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final Set<String> wanted;
    // For each offset in UTF-16, the one in UTF-8.
    private final int[] bytes;
    // The variables of `@A int a, b;` share their annotations and their type.
    private final Set<Tree> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    Spans(String text, CompilationUnitTree unit, SourcePositions positions, List<String> wanted) {
        this.text = text;
        this.unit = unit;
        this.positions = positions;
        this.wanted = Set.copyOf(wanted);
        bytes = new int[text.length() + 1];
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            int width = next < 0x80 ? 1 : next < 0x800 || Character.isSurrogate(next) ? 2 : 3;
            bytes[index + 1] = bytes[index] + width;
        }
    }

    @Override
    public Void scan(Tree tree, Tree parent) {
        if (tree == null || !seen.add(tree)) {
            return null;
        }
        int end = tree instanceof ModuleTree module ? closingBrace(module) + 1 : end(tree);
        add(name(tree, parent), start(tree), end);
        switch (tree) {
            case SwitchTree it -> addCases(it.getCases());
            case SwitchExpressionTree it -> addCases(it.getCases());
            case BlockTree it when parent instanceof ClassTree -> addInitializerBlock(it);
            default -> {}
        }
        return tree.accept(this, tree);
    }

    private int start(Tree tree) {
        // javac begins a lambda's `final var a` at its `var`.
        if (tree instanceof VariableTree it && start(it.getModifiers()) >= 0) {
            return start(it.getModifiers());
        }
        return (int) positions.getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    private void add(String name, int start, int end) {
        if (name != null && wanted.contains(name)) {
            found.add("[\"" + name + "\"," + bytes[start] + "," + bytes[end] + "]");
        }
    }

    private int nextToken(int offset) {
        var trivia = TRIVIA.matcher(text);
        trivia.find(offset);
        return trivia.end();
    }

    // javac's module runs to the end of the file.
    private int closingBrace(ModuleTree module) {
        return nextToken(module.getDirectives().isEmpty()
                ? nextToken(end(module.getName())) + "{".length()
                : end(module.getDirectives().getLast()));
    }

    private void addInitializerBlock(BlockTree block) {
        int keyword = block.isStatic() ? "static".length() : 0;
        add("Block", nextToken(start(block) + keyword), end(block));
    }

    // javac has a node for each label, and none for the statement of `case a -> b;`.
    private void addCases(List<? extends CaseTree> cases) {
        CaseTree firstOfGroup = null;
        for (CaseTree next : cases) {
            if (next.getCaseKind() == CaseTree.CaseKind.RULE) {
                add("SwitchRule", start(next), end(next));
                if (next.getBody() instanceof ExpressionTree body) {
                    add("ExpressionStatement", start(body), end(next));
                }
                continue;
            }
            firstOfGroup = Objects.requireNonNullElse(firstOfGroup, next);
            if (!next.getStatements().isEmpty() || next == cases.getLast()) {
                add("SwitchBlockStatementGroup", start(firstOfGroup), end(next));
                firstOfGroup = null;
            }
        }
    }

    /** The specification's name for a node, or null if it has no such node. */
    private String name(Tree tree, Tree parent) {
        return switch (tree) {
            case ClassTree it -> it.getSimpleName().isEmpty() ? null : className(it);
            case MethodTree it ->
                it.getReturnType() == null ? "ConstructorDeclaration" : "MethodDeclaration";
            case VariableTree it -> variableName(it, parent);
            case BlockTree it when parent instanceof ClassTree ->
                it.isStatic() ? "StaticInitializer" : "InstanceInitializer";
            case StatementTree it -> statementName(it, parent);
            case ExpressionTree it -> expressionName(it, parent);
            case PackageTree it -> "PackageDeclaration";
            case ImportTree it -> "ImportDeclaration";
            case ModuleTree it -> "ModuleDeclaration";
            case DirectiveTree it -> camelCase(it.getKind()) + "Directive";
            case CatchTree it -> "CatchClause";
            case BindingPatternTree it -> "TypePattern";
            case DeconstructionPatternTree it -> "RecordPattern";
            default -> null;
        };
    }

    private static String camelCase(Tree.Kind kind) {
        var words = Pattern.compile("_?([A-Z])([A-Z]*)").matcher(kind.name());
        return words.replaceAll(word -> word.group(1) + word.group(2).toLowerCase(Locale.ROOT));
    }

    private static String className(ClassTree tree) {
        boolean isAnnotation = tree.getKind() == Tree.Kind.ANNOTATION_TYPE;
        return (isAnnotation ? "AnnotationInterface" : camelCase(tree.getKind())) + "Declaration";
    }

    private String variableName(VariableTree tree, Tree parent) {
        // The last variable of `int a, b;` spans the whole declaration.
        boolean isLast = text.startsWith(";", end(tree) - 1);
        return switch (parent) {
            case ClassTree it when isEnumConstant(tree) -> "EnumConstant";
            case ClassTree it when isLast -> "FieldDeclaration";
            case BlockTree it when isLast -> "LocalVariableDeclarationStatement";
            case CaseTree it when isLast -> "LocalVariableDeclarationStatement";
            case MethodTree it when tree == it.getReceiverParameter() -> "ReceiverParameter";
            // A compact constructor is given its record's components.
            case MethodTree it when start(tree) > start(it) && end(tree) > 0 -> "FormalParameter";
            case LambdaExpressionTree it -> "LambdaParameter";
            default -> null;
        };
    }

    // Its type is made up, and so has no end.
    private boolean isEnumConstant(Tree tree) {
        return tree instanceof VariableTree it && it.getType() != null && end(it.getType()) < 0
                && it.getInitializer() instanceof NewClassTree;
    }

    private static String statementName(StatementTree tree, Tree parent) {
        return switch (tree) {
            case ExpressionStatementTree it
            when parent instanceof ForLoopTree loop && it != loop.getStatement() -> null;
            case ExpressionStatementTree it when callsConstructor(it.getExpression()) ->
                "ExplicitConstructorInvocation";
            case EmptyStatementTree it when parent instanceof CompilationUnitTree -> null;
            case BlockTree it -> "Block";
            case DoWhileLoopTree it -> "DoStatement";
            case EnhancedForLoopTree it -> "EnhancedForStatement";
            case ForLoopTree it -> "BasicForStatement";
            case WhileLoopTree it -> "WhileStatement";
            default -> camelCase(tree.getKind()).replace("Statement", "") + "Statement";
        };
    }

    private static boolean callsConstructor(ExpressionTree tree) {
        return tree instanceof MethodInvocationTree call && switch (call.getMethodSelect()) {
            case IdentifierTree it -> it.getName().toString().matches("this|super");
            case MemberSelectTree it -> it.getIdentifier().contentEquals("super");
            default -> false;
        };
    }

    private String expressionName(ExpressionTree tree, Tree parent) {
        return switch (tree) {
            case AnnotationTree it -> "Annotation";
            case ArrayAccessTree it -> "ArrayAccess";
            case AssignmentTree it -> parent instanceof AnnotationTree ? null : "Assignment";
            case BinaryTree it -> "BinaryExpression";
            case CompoundAssignmentTree it -> "Assignment";
            case ConditionalExpressionTree it -> "ConditionalExpression";
            case InstanceOfTree it -> "InstanceofExpression";
            case LambdaExpressionTree it -> "LambdaExpression";
            // javac takes the sign of `-1` into the literal.
            case LiteralTree it -> text.startsWith("-", start(it)) ? "UnaryExpression" : null;
            case MemberReferenceTree it -> "MethodReference";
            case MethodInvocationTree it -> callsConstructor(it) ? null : "MethodInvocation";
            case NewArrayTree it -> it.getType() == null ? null : "ArrayCreationExpression";
            case NewClassTree it ->
                isEnumConstant(parent) ? null : "ClassInstanceCreationExpression";
            case ParenthesizedTree it -> ownsBrackets(parent) ? null : "ParenthesizedExpression";
            case SwitchExpressionTree it -> "SwitchExpression";
            case TypeCastTree it -> "CastExpression";
            case UnaryTree it ->
                it.getKind().name().startsWith("POSTFIX") ? "PostfixExpression" : "UnaryExpression";
            default -> null;
        };
    }

    private static boolean ownsBrackets(Tree tree) {
        return switch (tree.getKind()) {
            case DO_WHILE_LOOP, IF, SWITCH, SWITCH_EXPRESSION, SYNCHRONIZED, WHILE_LOOP -> true;
            default -> false;
        };
    }
}

/** As much of JSON as the protocol needs, since the JDK has none. */
class Json {
    private static final Pattern STRING = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"( *:)?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");

    /** For each key of a flat object, the strings that follow it. */
    static Map<String, List<String>> strings(String line) {
        var values = new HashMap<String, List<String>>();
        var current = new ArrayList<String>();
        for (var string = STRING.matcher(line); string.find(); ) {
            if (string.group(2) == null) {
                current.add(unescape(string.group(1)));
            } else {
                current = new ArrayList<>();
                values.put(string.group(1), current);
            }
        }
        return values;
    }

    private static String unescape(String escaped) {
        var text = new StringBuilder();
        var escape = ESCAPE.matcher(escaped);
        while (escape.find()) {
            escape.appendReplacement(text, "");
            text.append(escape.group(1) != null
                    ? (char) Integer.parseInt(escape.group(1), 16)
                    : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(escape.group(2))));
        }
        return escape.appendTail(text).toString();
    }

    static String quote(String text) {
        var quoted = new StringBuilder("\"");
        for (char next : text.toCharArray()) {
            boolean isPlain = next >= ' ' && next <= '~' && next != '"' && next != '\\';
            quoted.append(isPlain ? String.valueOf(next) : "\\u%04x".formatted((int) next));
        }
        return quoted.append('"').toString();
    }
}
