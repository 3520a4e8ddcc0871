package planstep.probe.run;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.util.FileUtils;
import planstep.probe.ProbeException;

/** The settings that say where a job runs. */
public final class Target {
    private static final int DEFAULT_PORT = 8081;
    private static final int CONNECT_MILLIS = 5_000;

    private Target() {}

    /** Flink inside this process, with every port on loopback. */
    public static Map<String, String> embedded() throws IOException {
        Map<String, String> settings =
            new HashMap<>(Map.of("execution.target", "local", "execution.attached", "true", "rest.bind-port", "0"));
        for (String name : List.of("rest.address", "rest.bind-address", "jobmanager.rpc.address",
                 "jobmanager.bind-host", "taskmanager.host", "taskmanager.bind-host")) {
            settings.put(name, "127.0.0.1");
        }
        // A job that is stopped leaves its files behind.
        File scratch = Files.createTempDirectory("planstep-flink").toFile();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(scratch)));
        settings.put("io.tmp.dirs", scratch.toString());
        settings.put("web.tmpdir", scratch.toString());
        return settings;
    }

    /** Tries the address first, since Flink's client would retry for a minute before it says why. */
    static Map<String, String> cluster(String address) {
        URI uri = parse(address);
        int port = uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort();
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(uri.getHost(), port), CONNECT_MILLIS);
        } catch (UnknownHostException failure) {
            throw new ProbeException("no Flink cluster answers at " + address + ": there is no such host");
        } catch (IOException | IllegalArgumentException failure) {
            throw new ProbeException("no Flink cluster answers at " + address, failure);
        }
        return Map.of("execution.target", "remote", "execution.attached", "true", "rest.address", uri.getHost(),
            "rest.port", Integer.toString(port), "rest.retry.max-attempts", "3", "rest.retry.delay", "1000");
    }

    private static URI parse(String address) {
        String complaint = "'" + address + "' is not a cluster's address, such as localhost:8081";
        try {
            URI uri = new URI(address.startsWith("http://") ? address : "http://" + address);
            if (uri.getHost() == null || uri.getPath().length() > 1) {
                throw new ProbeException(complaint);
            }
            return uri;
        } catch (URISyntaxException failure) {
            throw new ProbeException(complaint);
        }
    }
}
