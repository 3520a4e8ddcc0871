import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** A user's own job, which knows nothing of planstep: two streams as views, and the walkthrough's join. */
public final class ArticleJob {
    private static final String QUERY =
        "SELECT * FROM t1 JOIN t2 ON t1.id = t2.id AND t1.id = t2.score AND t1.id = t2.tid";

    private ArticleJob() {}

    public static void main(String[] arguments) {
        StreamExecutionEnvironment streams = StreamExecutionEnvironment.getExecutionEnvironment();
        // Only the batch optimizer has JoinConditionEqualityTransferRule.
        streams.setRuntimeMode(RuntimeExecutionMode.BATCH);
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
        tables.createTemporaryView("t1", streamOf(streams, Row.of(1, 1, 11), Row.of(2, 22, 22), Row.of(2, 2, 2)));
        tables.createTemporaryView("t2", streamOf(streams, Row.of(1, 1, 11), Row.of(2, 2, 2), Row.of(4, 444, 44)));
        System.out.println(tables.explainSql(QUERY));
    }

    private static DataStream<Row> streamOf(StreamExecutionEnvironment streams, Row... rows) {
        return streams.fromData(
            Types.ROW_NAMED(new String[] {"id", "tid", "score"}, Types.INT, Types.INT, Types.INT), rows);
    }
}
