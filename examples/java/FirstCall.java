import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** A ball hits one three times as heavy. The JDK has no JSON parser, so this prints the JSON. */
public class FirstCall {
    public static void main(String[] args) throws IOException, InterruptedException {
        var url = System.getenv().getOrDefault("CAROM_URL", "http://127.0.0.1:8080");
        var request = HttpRequest.newBuilder(URI.create(url.replaceAll("/$", "") + "/v1/resolve"))
            .header("Content-Type", "application/json")
            .timeout(Duration.ofSeconds(10))
            .POST(HttpRequest.BodyPublishers.ofString("""
                {
                  "a": {"x": 0, "y": 0, "radius": 1, "vx": 4},
                  "b": {"x": 2, "y": 0, "radius": 1, "mass": 3}
                }"""))
            .build();

        var response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            System.err.println(response.statusCode() + ": " + response.body().strip());
            System.exit(1);
        }
        System.out.println(response.body().strip());
    }
}
