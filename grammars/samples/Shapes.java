package samples;

import java.util.List;

/** Adds up the areas of some shapes. */
public class Shapes {
    sealed interface Shape permits Circle, Rectangle {}

    record Circle(double radius) implements Shape {}

    record Rectangle(double width, double height) implements Shape {}

    static double area(Shape shape) {
        return switch (shape) {
            case Circle(var radius) -> Math.PI * radius * radius;
            case Rectangle square when square.width() == square.height() ->
                Math.pow(square.width(), 2);
            case Rectangle(double width, double height) -> width * height;
        };
    }

    public static void main(String[] arguments) {
        List<Shape> shapes = List.of(new Circle(1), new Rectangle(2, 3));
        var total = shapes.stream().mapToDouble(Shapes::area).sum();
        System.out.printf("""
            %d shapes cover %.2f
            """, shapes.size(), total);
    }
}
