<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>Language</name>
    <message>
        <source>en</source>
        <comment>the code of this translation&apos;s language</comment>
        <translation>zh_CN</translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>In the written order, every row of %1 is paired with every row of %2. Join reorder, which is off by default as in Flink, would avoid that cross join.</source>
        <translation>按书写顺序，%1 的每一行都会与 %2 的每一行配对。连接重排序可以避免这个交叉连接，但它与 Flink 中一样默认关闭。</translation>
    </message>
    <message>
        <source>the condition is not deterministic, so it matters on which rows it is tested</source>
        <translation>条件是非确定性的，在哪些行上检验会影响结果</translation>
    </message>
    <message>
        <source>the condition holds a subquery</source>
        <translation>条件中含有子查询</translation>
    </message>
    <message>
        <source>it is a lookup join, whose table has to stay on the right</source>
        <translation>这是查找连接，被查的表必须留在右侧</translation>
    </message>
    <message>
        <source>a hint names one of the join&apos;s inputs</source>
        <translation>有提示指定了该连接的某个输入</translation>
    </message>
    <message>
        <source>%1 switches the rule off</source>
        <translation>%1 关闭了该规则</translation>
    </message>
    <message>
        <source>The %1 is the cheapest before the parent&apos;s demand is met, and Flink enforces a demand only on the cheapest. The %2 would have cost less in the end, since it is estimated at fewer rows.</source>
        <translation>在满足父节点的要求之前，%1 代价最低，而 Flink 只对代价最低者强制满足要求。%2 的估计行数更少，最终代价本会更低。</translation>
    </message>
    <message>
        <source>The %1 and the %2 cost exactly the same, so the one that was offered first stays.</source>
        <translation>%1与%2的代价完全相同，因此保留先提出的那个。</translation>
    </message>
    <message>
        <source>The %1 wins on cpu, which is compared first: %3 against %4 for the next best, a %2.</source>
        <translation>%1在最先比较的 CPU 上胜出：%3，而次优的%2为 %4。</translation>
    </message>
    <message>
        <source>The %1 and the %2 tie on all but rows, where the first wins: %3 against %4.</source>
        <translation>%1与%2仅在行数上不同，前者胜出：%3 对 %4。</translation>
    </message>
    <message>
        <source>The %1 and the %2 tie on cpu. The first wins on memory + 4 × network + 2 × io: %3 against %4.</source>
        <translation>%1与%2的 CPU 代价相同。前者在“内存 + 4 × 网络 + 2 × IO”上胜出：%3 对 %4。</translation>
    </message>
    <message>
        <source>The %1 of %2 does not deliver the demanded %3, so an Exchange and a Sort go on top.</source>
        <translation>%2 的%1不提供所要求的 %3，因此在其上加一个 Exchange 和一个 Sort。</translation>
    </message>
    <message>
        <source>The %1 of %2 does not deliver the demanded %3, so an Exchange goes on top.</source>
        <translation>%2 的%1不提供所要求的 %3，因此在其上加一个 Exchange。</translation>
    </message>
    <message>
        <source>The %1 of %2 does not deliver the demanded %3, so a Sort goes on top.</source>
        <translation>%2 的%1不提供所要求的 %3，因此在其上加一个 Sort。</translation>
    </message>
    <message>
        <source>The %1 is the only alternative.</source>
        <translation>%1是唯一的候选方案。</translation>
    </message>
    <message>
        <source>the %1 has too few inputs</source>
        <translation>%1 的输入太少</translation>
    </message>
    <message>
        <source>the left input of the %1 is %2, where the rule needs %3</source>
        <translation>%1 的左输入是 %2，而规则需要 %3</translation>
    </message>
    <message>
        <source>the right input of the %1 is %2, where the rule needs %3</source>
        <translation>%1 的右输入是 %2，而规则需要 %3</translation>
    </message>
    <message>
        <source>the input of the %1 is %2, where the rule needs %3</source>
        <translation>%1 的输入是 %2，而规则需要 %3</translation>
    </message>
    <message>
        <source>this node is %1, and the rule starts from %2</source>
        <translation>此节点是 %1，而规则从 %2 开始匹配</translation>
    </message>
    <message>
        <source>the result would cost %1, against %2 now; cpu decides first, then io, then rows</source>
        <translation>结果的代价将是 %1，而现在是 %2；先比较 CPU，再比较 IO，最后比较行数</translation>
    </message>
    <message>
        <source>the result would cost the same as the present plan: %1</source>
        <translation>结果的代价将与当前计划相同：%1</translation>
    </message>
    <message>
        <source>the operator above is no Project or Calc</source>
        <translation>上方的算子不是 Project 或 Calc</translation>
    </message>
    <message>
        <source>no group of equal columns has two columns of %1</source>
        <translation>没有哪个等价组含有 %1 的两列</translation>
    </message>
    <message>
        <source>A row of %1 finds a partner only if %2, so that is now tested before the join, which keeps %3.</source>
        <translation>%1 的行只有满足 %2 才能找到匹配行，因此改在连接之前检验，连接中保留 %3。</translation>
    </message>
    <message>
        <source>the join is %1, and the rule handles only LEFT, RIGHT and ANTI joins</source>
        <translation>连接类型是 %1，而该规则只处理 LEFT、RIGHT 和 ANTI 连接</translation>
    </message>
    <message>
        <source>the subquery is not a COUNT without GROUP BY</source>
        <translation>子查询不是无 GROUP BY 的 COUNT</translation>
    </message>
    <message>
        <source>the subquery&apos;s WHERE has no equality with the outer row</source>
        <translation>子查询的 WHERE 中没有与外层行的等式</translation>
    </message>
    <message>
        <source>the subquery reads the outer row in more than equalities</source>
        <translation>子查询在等式之外还读取了外层行</translation>
    </message>
    <message>
        <source>The rows of %1 are counted once, grouped by %2, and each outer row takes the count of its group.</source>
        <translation>%1 的行按 %2 分组，只计数一次，每个外层行取其所在组的计数。</translation>
    </message>
    <message>
        <source>the join is %1, and the rule handles only LEFT joins</source>
        <translation>连接类型是 %1，而该规则只处理 LEFT 连接</translation>
    </message>
    <message>
        <source>the join is %1, and the rule handles only ANTI joins</source>
        <translation>连接类型是 %1，而该规则只处理 ANTI 连接</translation>
    </message>
    <message>
        <source>the condition has none of the null tests that NOT IN brings</source>
        <translation>条件中没有 NOT IN 带来的空值检验</translation>
    </message>
    <message>
        <source>NOT IN becomes a plain anti join on %1, which can use a hash table.</source>
        <translation>NOT IN 变为以 %1 为条件的普通反连接，可以使用哈希表。</translation>
    </message>
    <message>
        <source>the join is %1, and pads neither side with NULLs</source>
        <translation>连接类型是 %1，两侧都不会补 NULL</translation>
    </message>
    <message>
        <source>%1 reads only %2, so it moves below the join, which stays %3.</source>
        <translation>%1 只读取 %2，因此移到连接之下，连接仍为 %3。</translation>
    </message>
    <message>
        <source>no conjunct reads only a side that the join pads with NULLs</source>
        <translation>没有合取项只读取被连接补 NULL 的一侧</translation>
    </message>
    <message>
        <source>the Correlate is not that of a scalar subquery</source>
        <translation>该 Correlate 并非来自标量子查询</translation>
    </message>
    <message>
        <source>the subquery does not end in an aggregate without GROUP BY</source>
        <translation>子查询不以无 GROUP BY 的聚合结束</translation>
    </message>
    <message>
        <source>the subquery&apos;s value is a window function, which must see only its own row</source>
        <translation>子查询的值是窗口函数，它只能看到自己的那一行</translation>
    </message>
    <message>
        <source>A join would give NULL where the subquery on %1 counts no row, so a Project above reads its value as %2.</source>
        <translation>当 %1 上的子查询一行也没数到时，连接会给出 NULL，因此上方的 Project 按 %2 读取其值。</translation>
    </message>
    <message>
        <source>The value of the subquery on %1 is now taken above the Correlate, as %2; it has no COUNT to correct.</source>
        <translation>%1 上的子查询的值改在 Correlate 之上按 %2 计算；它没有需要修正的 COUNT。</translation>
    </message>
    <message>
        <source>the Aggregate has no DISTINCT call</source>
        <translation>该 Aggregate 没有 DISTINCT 调用</translation>
    </message>
    <message>
        <source>a streaming aggregate keeps the distinct values in its own state</source>
        <translation>流式聚合在自己的状态中保存不同的值</translation>
    </message>
    <message>
        <source>the grouping sets must be decomposed first</source>
        <translation>必须先分解分组集</translation>
    </message>
    <message>
        <source>Dropped DISTINCT from %1, where duplicates make no difference.</source>
        <translation>去掉了 %1 中的 DISTINCT，因为重复值对它没有影响。</translation>
    </message>
    <message>
        <source>Split %1 in two: one Aggregate removes the duplicates, and another computes the result.</source>
        <translation>将 %1 拆成两步：一个 Aggregate 去重，另一个计算结果。</translation>
    </message>
    <message>
        <source>Split %1 in two: one Aggregate removes the duplicates, with a grouping set for each kind of call, and in another each call reads only the rows of its set.</source>
        <translation>将 %1 拆成两步：一个 Aggregate 去重，每类调用各有一个分组集；在另一个中，每个调用只读取自己那个分组集的行。</translation>
    </message>
    <message>
        <source>the join is %1, and the rule handles only INNER joins</source>
        <translation>连接类型是 %1，而该规则只处理 INNER 连接</translation>
    </message>
    <message>
        <source>the join&apos;s condition has more than equalities of keys: %1</source>
        <translation>连接条件不只包含键的等式：%1</translation>
    </message>
    <message>
        <source>%1 cannot be computed side by side</source>
        <translation>%1 无法在两侧分别计算</translation>
    </message>
    <message>
        <source>both inputs are already unique in the columns that matter</source>
        <translation>两个输入在相关的列上都已唯一</translation>
    </message>
    <message>
        <source>Aggregated %1 and %2 before their join, to one row for each value of the join and group keys, and combined the partial results after it.</source>
        <translation>在连接之前先聚合 %1 和 %2，使连接键和分组键的每个值只剩一行，再在连接之后合并部分结果。</translation>
    </message>
    <message>
        <source>the Aggregate&apos;s input is not a join</source>
        <translation>该 Aggregate 的输入不是连接</translation>
    </message>
    <message>
        <source>the Aggregate has grouping sets</source>
        <translation>该 Aggregate 有分组集</translation>
    </message>
    <message>
        <source>the Aggregate needs %1, which the Project computes</source>
        <translation>该 Aggregate 需要由 Project 计算的 %1</translation>
    </message>
    <message>
        <source>Removed the projection of %1; the Aggregate reads what it needs directly.</source>
        <translation>删除了 %1 的投影；Aggregate 直接读取所需的列。</translation>
    </message>
    <message>
        <source>it is not a plain GROUP BY of two or more keys</source>
        <translation>它不是含两个或更多键的普通 GROUP BY</translation>
    </message>
    <message>
        <source>no group key is a literal</source>
        <translation>没有哪个分组键是字面量</translation>
    </message>
    <message>
        <source>Every row has the same %1, so the rows are grouped by %2 alone.</source>
        <translation>每一行的 %1 都相同，因此只按 %2 分组。</translation>
    </message>
    <message>
        <source>the Aggregate has no AVG, no SUM, and no variance or standard deviation of exact numbers</source>
        <translation>该 Aggregate 没有 AVG、SUM，也没有精确数值的方差或标准差</translation>
    </message>
    <message>
        <source>%1 would be no fewer calls than %2</source>
        <translation>%1 的调用数并不比 %2 少</translation>
    </message>
    <message>
        <source>Replaced %1 by the group key, which is the same in all rows of a group.</source>
        <translation>用分组键替换了 %1，分组键在同组的所有行中都相同。</translation>
    </message>
    <message>
        <source>Computed %1 from %2.</source>
        <translation>由 %2 计算 %1。</translation>
    </message>
    <message>
        <source>only batch aggregates have auxiliary keys</source>
        <translation>只有批聚合才有辅助键</translation>
    </message>
    <message>
        <source>the Aggregate has grouping sets or a DISTINCT call</source>
        <translation>该 Aggregate 有分组集或 DISTINCT 调用</translation>
    </message>
    <message>
        <source>no key is known to be determined by the others</source>
        <translation>没有哪个键已知可由其他键决定</translation>
    </message>
    <message>
        <source>Grouped by %1 alone, which determines %2.</source>
        <translation>只按 %1 分组，它决定了 %2。</translation>
    </message>
    <message>
        <source>an Aggregate without keys delivers a row even for an empty input</source>
        <translation>没有键的 Aggregate 即使输入为空也会输出一行</translation>
    </message>
    <message>
        <source>the rule handles only SUM, MIN and MAX without FILTER, and the Aggregate has %1</source>
        <translation>该规则只处理不带 FILTER 的 SUM、MIN 和 MAX，而该 Aggregate 有 %1</translation>
    </message>
    <message>
        <source>%1 is not known to be unique in the input</source>
        <translation>无法确定 %1 在输入中唯一</translation>
    </message>
    <message>
        <source>Removed the Aggregate: %1 is already unique, so each group has one row.</source>
        <translation>删除了 Aggregate：%1 已经唯一，每组只有一行。</translation>
    </message>
    <message>
        <source>the input is not a UNION ALL</source>
        <translation>输入不是 UNION ALL</translation>
    </message>
    <message>
        <source>the upper Aggregate has calls, which duplicates could change</source>
        <translation>上层 Aggregate 有调用，重复行可能改变其结果</translation>
    </message>
    <message>
        <source>Dropped the removal of duplicates from %1, since the Aggregate above the union does it.</source>
        <translation>去掉了对 %1 的去重，因为并集之上的 Aggregate 会去重。</translation>
    </message>
    <message>
        <source>no input of the union is an Aggregate that only removes duplicates</source>
        <translation>并集的输入中没有只做去重的 Aggregate</translation>
    </message>
    <message>
        <source>Merged two steps into one Calc, which delivers %1.</source>
        <translation>将两步合并为一个 Calc，输出 %1。</translation>
    </message>
    <message>
        <source>Merged two steps into one Calc, which keeps the rows where %1 and delivers %2.</source>
        <translation>将两步合并为一个 Calc，保留满足 %1 的行并输出 %2。</translation>
    </message>
    <message>
        <source>merging would compute a random value twice, or make the expressions much larger</source>
        <translation>合并会使随机值被计算两次，或使表达式大得多</translation>
    </message>
    <message>
        <source>Removed two steps that together pass the rows of %1 on unchanged.</source>
        <translation>删除了两步，它们合起来只是原样传递 %1 的行。</translation>
    </message>
    <message>
        <source>it is another kind of set operation</source>
        <translation>这是另一种集合运算</translation>
    </message>
    <message>
        <source>all inputs already have the result&apos;s types</source>
        <translation>所有输入都已具有结果的类型</translation>
    </message>
    <message>
        <source>The inputs differ in the type of %1, or in whether it may be NULL, so they are cast to the result&apos;s type.</source>
        <translation>各输入中 %1 的类型或可空性不同，因此转换为结果的类型。</translation>
    </message>
    <message>
        <source>no expression is compared with four or more constants</source>
        <translation>没有表达式与四个或更多常量比较</translation>
    </message>
    <message>
        <source>The comparisons of %1 with one constant after another become one search in a list.</source>
        <translation>%1 与各常量的逐一比较变为在列表中的一次查找。</translation>
    </message>
    <message>
        <source>the lookup&apos;s condition holds a subquery</source>
        <translation>查找条件中含有子查询</translation>
    </message>
    <message>
        <source>%1 is read as of processing time, so the Correlate becomes an ordinary join with %2 on %3.</source>
        <translation>%1 按处理时间读取，因此 Correlate 变为与 %2 的普通连接，条件为 %3。</translation>
    </message>
    <message>
        <source>the Aggregate has no grouping sets and no GROUPING call</source>
        <translation>该 Aggregate 没有分组集，也没有 GROUPING 调用</translation>
    </message>
    <message>
        <source>Replaced GROUPING by a constant, since there is only one grouping set.</source>
        <translation>只有一个分组集，因此用常量替换了 GROUPING。</translation>
    </message>
    <message>
        <source>Replaced %1 grouping sets over %2 by an Expand, which copies each row once for each set, and one Aggregate that also groups by the set&apos;s number %3.</source>
        <translation>将 %2 上的 %1 个分组集替换为一个 Expand（为每个分组集复制一次各行）和一个同时按分组集编号 %3 分组的 Aggregate。</translation>
    </message>
    <message>
        <source>the aggregate has a grand total, which no filter below it could remove</source>
        <translation>聚合含有总计行，其下的过滤器无法去掉这一行</translation>
    </message>
    <message>
        <source>no conjunct reads only columns that every group is grouped by</source>
        <translation>没有合取项只读取每个分组都具有的分组列</translation>
    </message>
    <message>
        <source>%1 reads only group keys, so it now filters the rows before they are grouped.</source>
        <translation>%1 只读取分组键，因此改在分组之前过滤。</translation>
    </message>
    <message>
        <source>no conjunct is deterministic and reads only an input that is never padded with NULLs</source>
        <translation>没有合取项既是确定性的，又只读取从不补 NULL 的输入</translation>
    </message>
    <message>
        <source>%1 reads only the subquery&apos;s rows, so it is tested inside the subquery.</source>
        <translation>%1 只读取子查询的行，因此在子查询内部检验。</translation>
    </message>
    <message>
        <source>%1 is now tested first, so the subquery on %2 runs for fewer rows.</source>
        <translation>现在先检验 %1，因此 %2 上的子查询只需为更少的行运行。</translation>
    </message>
    <message>
        <source>Every row of %1 passes both filters, so they are removed.</source>
        <translation>%1 的每一行都能通过两个过滤器，因此将它们删除。</translation>
    </message>
    <message>
        <source>No row can pass both filters, so %1 need not be read.</source>
        <translation>没有行能同时通过两个过滤器，因此无需读取 %1。</translation>
    </message>
    <message>
        <source>Two filters on %1 become one: %2.</source>
        <translation>%1 上的两个过滤器合为一个：%2。</translation>
    </message>
    <message>
        <source>%1 becomes a condition of the MultiJoin of %2, so that the joins above can merge with it too.</source>
        <translation>%1 成为 %2 的 MultiJoin 的条件，使上方的连接也能与之合并。</translation>
    </message>
    <message>
        <source>the projection has a window function, which must see all rows</source>
        <translation>投影中有窗口函数，它必须看到所有行</translation>
    </message>
    <message>
        <source>the condition is correlated with another query</source>
        <translation>条件与另一个查询相关联</translation>
    </message>
    <message>
        <source>the condition reads a random value, which would be drawn a second time</source>
        <translation>条件读取了随机值，该值会被再抽取一次</translation>
    </message>
    <message>
        <source>the condition would repeat large expressions of the projection</source>
        <translation>条件会重复投影中的大表达式</translation>
    </message>
    <message>
        <source>%1 is now tested before the projection, closer to %2.</source>
        <translation>%1 改在投影之前检验，更靠近 %2。</translation>
    </message>
    <message>
        <source>the condition draws random values, so equal rows may get different answers</source>
        <translation>条件抽取随机值，相同的行可能得到不同的结果</translation>
    </message>
    <message>
        <source>%1 now filters each of the %2 inputs before they are combined.</source>
        <translation>%1 改为在合并之前分别过滤 %2 个输入。</translation>
    </message>
    <message>
        <source>In %1 groups all columns must be equal, so one join key for each is enough: %2. The other tests now read only one input each.</source>
        <translation>在 %1 个组中所有列都必须相等，因此每组一个连接键就够了：%2。其余检验各自只读取一个输入。</translation>
    </message>
    <message>
        <source>All %1 columns must be equal, so one join key is enough: %2. The other tests now read only %3 or only %4.</source>
        <translation>%1 列必须全部相等，因此一个连接键就够了：%2。其余检验只读取 %3 或只读取 %4。</translation>
    </message>
    <message>
        <source>All %1 columns must be equal, so one join key is enough: %2. The other test now reads only %3.</source>
        <translation>%1 列必须全部相等，因此一个连接键就够了：%2。另一个检验只读取 %3。</translation>
    </message>
    <message>
        <source>All %1 columns must be equal, so one join key is enough: %2. The other %3 tests now read only %4.</source>
        <translation>%1 列必须全部相等，因此一个连接键就够了：%2。其余 %3 个检验只读取 %4。</translation>
    </message>
    <message>
        <source>the join is %1, and the rule handles only INNER and SEMI joins</source>
        <translation>连接类型是 %1，而该规则只处理 INNER 和 SEMI 连接</translation>
    </message>
    <message>
        <source>no conjunct equates a bare column of the left input with one of the right</source>
        <translation>没有合取项使左输入的单纯列与右输入的单纯列相等</translation>
    </message>
    <message>
        <source>every group of equal columns has only two, one from each input, and the rule needs at least three</source>
        <translation>每个等价组都只有两列，两个输入各一列，而该规则至少需要三列</translation>
    </message>
    <message>
        <source>no conjunct equates two columns of different types</source>
        <translation>没有合取项使两个不同类型的列相等</translation>
    </message>
    <message>
        <source>The columns in %1 differ in type, so they are cast to a common one.</source>
        <translation>%1 中的列类型不同，因此转换为公共类型。</translation>
    </message>
    <message>
        <source>the condition has no OR whose branches all test the same input</source>
        <translation>条件中没有各分支都检验同一输入的 OR</translation>
    </message>
    <message>
        <source>the condition already has all that follows from its ORs</source>
        <translation>条件已包含由其 OR 推出的全部内容</translation>
    </message>
    <message>
        <source>Whichever branch of the OR holds, %1 must hold too. It is added, since it can be tested before the join.</source>
        <translation>无论 OR 的哪个分支成立，%1 都必然成立。它可以在连接之前检验，因此被加入条件。</translation>
    </message>
    <message>
        <source>the join has no keys that are compared with =</source>
        <translation>连接没有用 = 比较的键</translation>
    </message>
    <message>
        <source>no key is known to have more than %1 NULLs</source>
        <translation>没有哪个键已知有超过 %1 个 NULL</translation>
    </message>
    <message>
        <source>More than %1 rows are expected to have NULL in %2. They can join nothing, so they are removed before the join.</source>
        <translation>预计有超过 %1 行的 %2 为 NULL。它们不会与任何行连接，因此在连接之前去掉。</translation>
    </message>
    <message>
        <source>every equality between the two inputs already compares bare columns</source>
        <translation>两个输入之间的每个等式比较的都已是单纯列</translation>
    </message>
    <message>
        <source>The inputs now compute %1 once a row, so that the join&apos;s condition reads plain columns.</source>
        <translation>输入现在对每行计算一次 %1，使连接条件只读取普通的列。</translation>
    </message>
    <message>
        <source>The filter rejects rows padded with NULLs, so the %1 join becomes %2.</source>
        <translation>过滤器会拒绝补了 NULL 的行，因此 %1 连接变为 %2。</translation>
    </message>
    <message>
        <source>%3 moves into the join&apos;s condition.</source>
        <translation>%3 移入连接条件。</translation>
    </message>
    <message>
        <source>%4 now filters %5 before the join.</source>
        <translation>%4 改在连接之前过滤 %5。</translation>
    </message>
    <message>
        <source>%6 now filters %7 before the join.</source>
        <translation>%6 改在连接之前过滤 %7。</translation>
    </message>
    <message>
        <source>%8 follows from the join keys.</source>
        <translation>%8 由连接键推出。</translation>
    </message>
    <message>
        <source>the filter draws random values, so it must stay where it is</source>
        <translation>过滤器抽取随机值，必须留在原处</translation>
    </message>
    <message>
        <source>no conjunct of the condition reads only one input</source>
        <translation>条件中没有合取项只读取一个输入</translation>
    </message>
    <message>
        <source>the filter must see the rows that the %1 join pads with NULLs</source>
        <translation>过滤器必须看到 %1 连接补了 NULL 的行</translation>
    </message>
    <message>
        <source>no conjunct of the condition reads only an input that a %1 join lets it filter</source>
        <translation>条件中没有合取项只读取 %1 连接允许过滤的输入</translation>
    </message>
    <message>
        <source>The cheapest order found is %1, whose joins give about %2 rows in all.</source>
        <translation>找到的代价最低的顺序是 %1，各连接共输出约 %2 行。</translation>
    </message>
    <message>
        <source>The join of %1 with %2 becomes a MultiJoin of %3 inputs, whose order is still open.</source>
        <translation>%1 与 %2 的连接变为有 %3 个输入的 MultiJoin，其顺序尚未确定。</translation>
    </message>
    <message>
        <source>it has no LIMIT 0</source>
        <translation>它没有 LIMIT 0</translation>
    </message>
    <message>
        <source>LIMIT 0 asks for no rows, so %1 need not be read.</source>
        <translation>LIMIT 0 不需要任何行，因此无需读取 %1。</translation>
    </message>
    <message>
        <source>the projection has a window function</source>
        <translation>投影中有窗口函数</translation>
    </message>
    <message>
        <source>the projection and the filter together read every column</source>
        <translation>投影和过滤器合起来读取了所有列</translation>
    </message>
    <message>
        <source>Of %1 columns, the filter and the projection read only %2, so the others are dropped before the filter.</source>
        <translation>在 %1 列中，过滤器和投影只读取 %2，因此在过滤之前丢弃其余的列。</translation>
    </message>
    <message>
        <source>the join is %1, which is left to %2</source>
        <translation>连接类型是 %1，留给 %2 处理</translation>
    </message>
    <message>
        <source>the projection and the join&apos;s condition together read every column</source>
        <translation>投影和连接条件合起来读取了所有列</translation>
    </message>
    <message>
        <source>The join needs only %1 from its left input and %2 from its right, so the other columns are dropped before it.</source>
        <translation>连接只需要左输入的 %1 和右输入的 %2，因此在连接之前丢弃其余的列。</translation>
    </message>
    <message>
        <source>one of the projections changes nothing, which is left to %1</source>
        <translation>其中一个投影什么也不改变，留给 %1 处理</translation>
    </message>
    <message>
        <source>one projection would repeat a random value or a large expression, or nest window functions</source>
        <translation>合为一个投影会重复随机值或大表达式，或使窗口函数嵌套</translation>
    </message>
    <message>
        <source>Together the two projections over %1 change nothing, so both are removed.</source>
        <translation>%1 上的两个投影合起来什么也不改变，因此都被删除。</translation>
    </message>
    <message>
        <source>Two projections become one, which delivers %1.</source>
        <translation>两个投影合为一个，输出 %1。</translation>
    </message>
    <message>
        <source>the projection drops, reorders or computes columns</source>
        <translation>该投影丢弃、重排或计算了列</translation>
    </message>
    <message>
        <source>The projection passes on every column from %1 as it is, so it is removed.</source>
        <translation>该投影原样传递 %1 的每一列，因此被删除。</translation>
    </message>
    <message>
        <source>only UNION ALL does not compare whole rows</source>
        <translation>只有 UNION ALL 不比较整行</translation>
    </message>
    <message>
        <source>the projection has a window function, which must see the rows of all inputs</source>
        <translation>投影中有窗口函数，它必须看到所有输入的行</translation>
    </message>
    <message>
        <source>Each of the %1 inputs of the UNION ALL now delivers only %2.</source>
        <translation>UNION ALL 的 %1 个输入现在都只输出 %2。</translation>
    </message>
    <message>
        <source>the Project has no window function</source>
        <translation>该 Project 没有窗口函数</translation>
    </message>
    <message>
        <source>Took %1 out of the projection, into a Window for each partitioning and order.</source>
        <translation>将 %1 从投影中取出，每种分区和排序各放入一个 Window。</translation>
    </message>
    <message>
        <source>the projection and the windows together read every column</source>
        <translation>投影和窗口合起来读取了所有列</translation>
    </message>
    <message>
        <source>The windows and the projection above them need only %1, so the other columns are dropped first.</source>
        <translation>窗口及其上的投影只需要 %1，因此先丢弃其余的列。</translation>
    </message>
    <message>
        <source>the Aggregate has no call that it can do without</source>
        <translation>该 Aggregate 没有可以省去的调用</translation>
    </message>
    <message>
        <source>Dropped %1 from the Aggregate, because nothing reads the result.</source>
        <translation>从 Aggregate 中去掉了 %1，因为没有地方读取其结果。</translation>
    </message>
    <message>
        <source>its input is a list of values that has rows</source>
        <translation>其输入是含有行的值列表</translation>
    </message>
    <message>
        <source>a grand total has one row even when its input has none</source>
        <translation>即使输入没有行，总计也有一行</translation>
    </message>
    <message>
        <source>There are no rows to group, so the aggregate is removed.</source>
        <translation>没有可分组的行，因此删除聚合。</translation>
    </message>
    <message>
        <source>There are no rows to test, so the filter is removed.</source>
        <translation>没有可检验的行，因此删除过滤器。</translation>
    </message>
    <message>
        <source>There are no rows to compute columns for, so the projection is removed.</source>
        <translation>没有需要计算列的行，因此删除投影。</translation>
    </message>
    <message>
        <source>There are no rows to order or limit, so the sort is removed.</source>
        <translation>没有可排序或限制的行，因此删除排序。</translation>
    </message>
    <message>
        <source>the %1 join keeps the rows of %2 that find no partner</source>
        <translation>%1 连接会保留 %2 中没有匹配行的行</translation>
    </message>
    <message>
        <source>The right input is empty, so the anti join keeps every row of %1 and is removed.</source>
        <translation>右输入为空，反连接会保留 %1 的每一行，因此被删除。</translation>
    </message>
    <message>
        <source>One input is empty, so the join has no rows and %1 need not be read.</source>
        <translation>有一个输入为空，连接不会输出行，因此无需读取 %1。</translation>
    </message>
    <message>
        <source>it is not a UNION with an empty input</source>
        <translation>它不是含有空输入的 UNION</translation>
    </message>
    <message>
        <source>All inputs of the UNION are empty, and so is its result.</source>
        <translation>UNION 的所有输入都为空，其结果也为空。</translation>
    </message>
    <message>
        <source>An empty input adds nothing to a UNION, so only the rows from %1 remain.</source>
        <translation>空输入对 UNION 没有贡献，因此只留下来自 %1 的行。</translation>
    </message>
    <message>
        <source>the connector of %1 takes no filters</source>
        <translation>%1 的连接器不接受过滤条件</translation>
    </message>
    <message>
        <source>the scan has already been given a filter or a limit</source>
        <translation>该扫描已有过滤条件或行数限制</translation>
    </message>
    <message>
        <source>every conjunct uses something that a connector cannot be given</source>
        <translation>每个合取项都用到了无法交给连接器的内容</translation>
    </message>
    <message>
        <source>The scan of %1 is told of %2. It does not promise to apply that, so the filter stays.</source>
        <translation>已将 %2 告知 %1 的扫描。它不保证会应用该条件，因此过滤器保留。</translation>
    </message>
    <message>
        <source>there is no LIMIT</source>
        <translation>没有 LIMIT</translation>
    </message>
    <message>
        <source>ORDER BY must see every row to know which come first</source>
        <translation>ORDER BY 必须看到每一行才知道哪些排在前面</translation>
    </message>
    <message>
        <source>the connector of %1 accepts no limit</source>
        <translation>%1 的连接器不接受行数限制</translation>
    </message>
    <message>
        <source>the scan of %1 already has a limit</source>
        <translation>%1 的扫描已有行数限制</translation>
    </message>
    <message>
        <source>Told the scan of %1 to stop after %2 rows.</source>
        <translation>让 %1 的扫描在 %2 行之后停止。</translation>
    </message>
    <message>
        <source>the projection needs every column of %1</source>
        <translation>投影需要 %1 的每一列</translation>
    </message>
    <message>
        <source>the scan of %1 already reads only the columns that are needed</source>
        <translation>%1 的扫描已经只读取所需的列</translation>
    </message>
    <message>
        <source>Made the scan of %1 read only %2, of its %3 columns.</source>
        <translation>让 %1 的扫描只读取其 %3 列中的 %2。</translation>
    </message>
    <message>
        <source>no part of it is constant, and no filter below fixes a column that it reads</source>
        <translation>其中没有常量部分，下方也没有过滤器固定它所读取的列</translation>
    </message>
    <message>
        <source>Every row of %1 passes this filter, so it is removed.</source>
        <translation>%1 的每一行都能通过此过滤器，因此将其删除。</translation>
    </message>
    <message>
        <source>No row can pass this filter, so %1 need not be read.</source>
        <translation>没有行能通过此过滤器，因此无需读取 %1。</translation>
    </message>
    <message>
        <source>With its constant parts worked out, the filter is %1.</source>
        <translation>算出常量部分之后，过滤条件为 %1。</translation>
    </message>
    <message>
        <source>For every row that gets here, %1 is the same as %2.</source>
        <translation>对到达此处的每一行，%1 都等同于 %2。</translation>
    </message>
    <message>
        <source>With the constants filled in, the join&apos;s condition %1 becomes %2.</source>
        <translation>代入常量之后，连接条件 %1 变为 %2。</translation>
    </message>
    <message>
        <source>the upper aggregate is not the SINGLE_VALUE of a scalar subquery</source>
        <translation>上层聚合不是标量子查询的 SINGLE_VALUE</translation>
    </message>
    <message>
        <source>the lower aggregate has GROUP BY, so it may give several rows or none</source>
        <translation>下层聚合有 GROUP BY，可能输出多行或不输出</translation>
    </message>
    <message>
        <source>The aggregate over %1 has no GROUP BY and gives exactly one row, so SINGLE_VALUE has nothing to check.</source>
        <translation>%1 上的聚合没有 GROUP BY，恰好输出一行，因此 SINGLE_VALUE 无需检查。</translation>
    </message>
    <message>
        <source>no COALESCE has an argument after one that is never NULL</source>
        <translation>没有 COALESCE 在从不为 NULL 的参数之后还有参数</translation>
    </message>
    <message>
        <source>In %1 one argument is never NULL, so those after it are dropped.</source>
        <translation>%1 中有一个参数从不为 NULL，因此去掉其后的参数。</translation>
    </message>
    <message>
        <source>A join would lose rows with NaN, so %1 is made distinct and the operation takes its form with ALL. Flink uses a join here.</source>
        <translation>连接会丢失含 NaN 的行，因此先对 %1 去重，再采用该运算带 ALL 的形式。Flink 在此处使用连接。</translation>
    </message>
    <message>
        <source>the operation is not an INTERSECT without ALL</source>
        <translation>该运算不是不带 ALL 的 INTERSECT</translation>
    </message>
    <message>
        <source>Replaced INTERSECT by a semi join, which keeps the rows of %1 that %2 has too, and an Aggregate that removes the duplicates.</source>
        <translation>将 INTERSECT 替换为一个半连接（保留 %1 中 %2 也有的行）和一个去重的 Aggregate。</translation>
    </message>
    <message>
        <source>the operation is not an EXCEPT without ALL</source>
        <translation>该运算不是不带 ALL 的 EXCEPT</translation>
    </message>
    <message>
        <source>Replaced EXCEPT by an anti join, which keeps the rows of %1 that %2 lacks, and an Aggregate that removes the duplicates.</source>
        <translation>将 EXCEPT 替换为一个反连接（保留 %1 中 %2 没有的行）和一个去重的 Aggregate。</translation>
    </message>
    <message>
        <source>the MultiJoin has only %1 inputs, so the bushy search takes it as it is written</source>
        <translation>该 MultiJoin 只有 %1 个输入，浓密树搜索会按原样处理</translation>
    </message>
    <message>
        <source>not all of the joins are inner</source>
        <translation>并非所有连接都是内连接</translation>
    </message>
    <message>
        <source>no further equality follows from those that are written</source>
        <translation>由已写出的等式推不出更多等式</translation>
    </message>
    <message>
        <source>The written equalities imply %1, which lets more pairs of inputs be joined directly.</source>
        <translation>已写出的等式蕴含 %1，使更多的输入可以两两直接连接。</translation>
    </message>
    <message>
        <source>the operation is not INTERSECT ALL</source>
        <translation>该运算不是 INTERSECT ALL</translation>
    </message>
    <message>
        <source>Replaced INTERSECT ALL by counting each row in %1 and in %2, and repeating it as often as the smaller count says.</source>
        <translation>将 INTERSECT ALL 替换为：分别统计每行在 %1 和 %2 中的次数，再按较小的次数重复该行。</translation>
    </message>
    <message>
        <source>the operation is not EXCEPT ALL</source>
        <translation>该运算不是 EXCEPT ALL</translation>
    </message>
    <message>
        <source>Replaced EXCEPT ALL by counting +1 for each copy of a row in %1 and -1 for each in %2, and repeating the row as often as the sum says.</source>
        <translation>将 EXCEPT ALL 替换为：一行在 %1 中每出现一次记 +1，在 %2 中每出现一次记 -1，再按总和重复该行。</translation>
    </message>
    <message>
        <source>no conjunct asks whether a subquery&apos;s COUNT(*) is at least 1</source>
        <translation>没有合取项在问子查询的 COUNT(*) 是否至少为 1</translation>
    </message>
    <message>
        <source>The filter only asks whether the subquery on %1 has a row, so EXISTS replaces its COUNT(*).</source>
        <translation>过滤器只关心 %1 上的子查询是否有行，因此用 EXISTS 替换其 COUNT(*)。</translation>
    </message>
    <message>
        <source>the Project computes something, and the rule handles only one that picks columns</source>
        <translation>该 Project 做了计算，而该规则只处理仅选取列的 Project</translation>
    </message>
    <message>
        <source>the join&apos;s condition computes something, which could fail on rows that the filter removes</source>
        <translation>连接条件做了计算，可能在被过滤器去掉的行上出错</translation>
    </message>
    <message>
        <source>the join below is %1, and only an INNER join can be passed</source>
        <translation>下方的连接是 %1，而只有 INNER 连接可以越过</translation>
    </message>
    <message>
        <source>the condition does not compare the left input with the right</source>
        <translation>条件没有比较左输入与右输入</translation>
    </message>
    <message>
        <source>the condition reads both inputs of the join below</source>
        <translation>条件读取了下方连接的两个输入</translation>
    </message>
    <message>
        <source>the condition reads the side of the join below that is looked up</source>
        <translation>条件读取了下方连接中被查找的一侧</translation>
    </message>
    <message>
        <source>the left input is no Project, Filter or join</source>
        <translation>左输入不是 Project、Filter 或连接</translation>
    </message>
    <message>
        <source>Moved the %1 join with %2 below the filter on %3.</source>
        <translation>将与 %2 的 %1 连接移到 %3 的过滤器之下。</translation>
    </message>
    <message>
        <source>Moved the %1 join with %2 below a projection of %3, on its way to a cheaper place.</source>
        <translation>将与 %2 的 %1 连接移到 %3 的投影之下，以便继续移向代价更低的位置。</translation>
    </message>
    <message>
        <source>Moved the %1 join with %2 below the inner join, so that it thins out %3 first.</source>
        <translation>将与 %2 的 %1 连接移到内连接之下，使它先筛减 %3。</translation>
    </message>
    <message>
        <source>the join is %1, and the rule moves only SEMI and ANTI joins</source>
        <translation>连接类型是 %1，而该规则只移动 SEMI 和 ANTI 连接</translation>
    </message>
    <message>
        <source>the join&apos;s condition is not deterministic</source>
        <translation>连接条件是非确定性的</translation>
    </message>
    <message>
        <source>the condition is already in its simplest form</source>
        <translation>条件已是最简形式</translation>
    </message>
    <message>
        <source>The condition %1 is simplified to %2.</source>
        <translation>条件 %1 化简为 %2。</translation>
    </message>
    <message>
        <source>A part of the condition %1 is simplified.</source>
        <translation>条件 %1 的一部分得到化简。</translation>
    </message>
    <message>
        <source>Moved the projection of %1 below the snapshot of %2, so that a lookup fetches fewer columns.</source>
        <translation>将 %1 的投影移到 %2 的快照之下，使查找取回更少的列。</translation>
    </message>
    <message>
        <source>Moved the Calc below the snapshot of %1, where a lookup join can absorb it.</source>
        <translation>将 Calc 移到 %1 的快照之下，查找连接可以在那里吸收它。</translation>
    </message>
    <message>
        <source>the sort key %1 is computed by the Project</source>
        <translation>排序键 %1 是由 Project 计算的</translation>
    </message>
    <message>
        <source>Moved the projection of %1 above the LIMIT, so that it treats only the rows that remain.</source>
        <translation>将 %1 的投影移到 LIMIT 之上，使它只处理留下的行。</translation>
    </message>
    <message>
        <source>Moved the projection of %1 above the sort.</source>
        <translation>将 %1 的投影移到排序之上。</translation>
    </message>
    <message>
        <source>The %1 subqueries are joined to %2, and expressions over the joined columns replace them.</source>
        <translation>%1 个子查询被连接到 %2，并由基于所连接列的表达式取代。</translation>
    </message>
    <message>
        <source>The subquery on %1 reads each row of %2, so a Correlate runs it per row and appends its answer.</source>
        <translation>%1 上的子查询读取 %2 的每一行，因此由 Correlate 逐行运行它并附加其结果。</translation>
    </message>
    <message>
        <source>The subquery on %1 does not depend on the rows of %2, so it runs once and a join appends its answer.</source>
        <translation>%1 上的子查询不依赖 %2 的行，因此只运行一次，由连接附加其结果。</translation>
    </message>
    <message>
        <source>the condition has no subquery</source>
        <translation>条件中没有子查询</translation>
    </message>
    <message>
        <source>the select list has no subquery</source>
        <translation>选择列表中没有子查询</translation>
    </message>
    <message>
        <source>the join&apos;s condition has no subquery</source>
        <translation>连接条件中没有子查询</translation>
    </message>
    <message>
        <source>The subquery on %1 reads both %2 and %3, so its condition moves to a filter that sees both.</source>
        <translation>%1 上的子查询同时读取 %2 和 %3，因此其条件移到能看到两者的过滤器中。</translation>
    </message>
    <message>
        <source>Each of the %1 IN and EXISTS subqueries becomes a semi or anti join, and so runs only once.</source>
        <translation>%1 个 IN 和 EXISTS 子查询各自变为半连接或反连接，因而只运行一次。</translation>
    </message>
    <message>
        <source>%1 becomes an anti join, which keeps the rows of %2 that have no partner in %3 with %4.</source>
        <translation>%1 变为反连接，保留 %2 中在 %3 里没有满足 %4 的匹配行的那些行。</translation>
    </message>
    <message>
        <source>%1 becomes a semi join, which keeps the rows of %2 that have a partner in %3 with %4.</source>
        <translation>%1 变为半连接，保留 %2 中在 %3 里有满足 %4 的匹配行的那些行。</translation>
    </message>
    <message>
        <source>the condition has no IN or EXISTS subquery</source>
        <translation>条件中没有 IN 或 EXISTS 子查询</translation>
    </message>
    <message>
        <source>an IN or EXISTS is only a part of the conjunct %1, so it does not decide a row alone</source>
        <translation>IN 或 EXISTS 只是合取项 %1 的一部分，不能单独决定一行的去留</translation>
    </message>
    <message>
        <source>Made the filter %1 a Calc that passes every column on.</source>
        <translation>将过滤器 %1 变为传递所有列的 Calc。</translation>
    </message>
    <message>
        <source>Made the projection of %1 a Calc without a condition.</source>
        <translation>将 %1 的投影变为没有条件的 Calc。</translation>
    </message>
    <message>
        <source>the operation is not a UNION that removes duplicates</source>
        <translation>该运算不是去重的 UNION</translation>
    </message>
    <message>
        <source>Replaced the UNION of %1 by a UNION ALL, and an Aggregate that removes the duplicates.</source>
        <translation>将 %1 的 UNION 替换为一个 UNION ALL 和一个去重的 Aggregate。</translation>
    </message>
    <message>
        <source>Each worker aggregates its own rows of %1, and one worker merges their results.</source>
        <translation>每个工作节点聚合自己的 %1 的行，再由一个工作节点合并结果。</translation>
    </message>
    <message>
        <source>Each worker first groups its own rows by %1 in a hash table, so that only partial results are shuffled and merged.</source>
        <translation>每个工作节点先在哈希表中按 %1 对自己的行分组，因此只需重分区并合并部分结果。</translation>
    </message>
    <message>
        <source>Each worker first sorts and groups its own rows by %1, so that only partial results are shuffled, sorted again and merged.</source>
        <translation>每个工作节点先按 %1 对自己的行排序并分组，因此只需对部分结果重分区、再排序并合并。</translation>
    </message>
    <message>
        <source>One worker gets all rows of %1 and aggregates them.</source>
        <translation>一个工作节点接收 %1 的所有行并聚合。</translation>
    </message>
    <message>
        <source>All rows with the same %1 meet on one worker, which groups them in a hash table.</source>
        <translation>%1 相同的行汇集到同一个工作节点，在哈希表中分组。</translation>
    </message>
    <message>
        <source>All rows with the same %1 meet on one worker, in order, so each group ends where the next begins.</source>
        <translation>%1 相同的行按顺序汇集到同一个工作节点，因此一组结束之处即是下一组开始之处。</translation>
    </message>
    <message>
        <source>it has grouping sets, which a logical rule normally turns into an Expand</source>
        <translation>它有分组集，通常会由逻辑规则转为 Expand</translation>
    </message>
    <message>
        <source>%1 disables %2</source>
        <translation>%1 禁用了 %2</translation>
    </message>
    <message>
        <source>it has a DISTINCT call, which a logical rule normally expands into plain aggregates</source>
        <translation>它有 DISTINCT 调用，通常会由逻辑规则展开为普通聚合</translation>
    </message>
    <message>
        <source>%1 of %2 keeps a value of varying length, which a hash table cannot update in place</source>
        <translation>%2 的 %1 要保存变长的值，哈希表无法原地更新</translation>
    </message>
    <message>
        <source>two-phase hash aggregate</source>
        <translation>两阶段哈希聚合</translation>
    </message>
    <message>
        <source>two-phase sort aggregate</source>
        <translation>两阶段排序聚合</translation>
    </message>
    <message>
        <source>one-phase hash aggregate</source>
        <translation>一阶段哈希聚合</translation>
    </message>
    <message>
        <source>one-phase sort aggregate</source>
        <translation>一阶段排序聚合</translation>
    </message>
    <message>
        <source>it is no one-phase aggregate of this rule&apos;s kind</source>
        <translation>它不是该规则所处理的那种一阶段聚合</translation>
    </message>
    <message>
        <source>the aggregate cannot or may not run in two phases</source>
        <translation>该聚合不能或不允许分两阶段运行</translation>
    </message>
    <message>
        <source>in no projection of the Expand are all the keys constant</source>
        <translation>Expand 中没有哪个投影的键全是常量</translation>
    </message>
    <message>
        <source>One grouping set would send every row of %1 to a single worker, so a local aggregate now shrinks the rows first.</source>
        <translation>有一个分组集会把 %1 的每一行都发往同一个工作节点，因此先用本地聚合减少行数。</translation>
    </message>
    <message>
        <source>group aggregate</source>
        <translation>分组聚合</translation>
    </message>
    <message>
        <source>Each group of %1 is kept in state, and every new row updates its result.</source>
        <translation>%1 的每个分组都保存在状态中，每来一行就更新其结果。</translation>
    </message>
    <message>
        <source>As %5 asks, every worker gets a copy of %1 (%2) for its hash table, and the rows of %3 stay put.</source>
        <translation>按 %5 的要求，每个工作节点获得 %1（%2）的一份副本来建哈希表，%3 留在原处。</translation>
    </message>
    <message>
        <source>As %5 asks, both inputs are shuffled on %4, and the hash table is built from %1 (%2).</source>
        <translation>按 %5 的要求，两个输入都按 %4 重分区，并用 %1（%2）建哈希表。</translation>
    </message>
    <message>
        <source>At %2, %1 is within the broadcast threshold of %5: every worker gets a copy for its hash table, and the rows of %3 stay put.</source>
        <translation>%1 的大小为 %2，在广播阈值 %5 之内：每个工作节点获得一份副本来建哈希表，%3 留在原处。</translation>
    </message>
    <message>
        <source>Broadcasting is switched off, so both inputs are shuffled on %4, and the hash table is built from %1 (%2).</source>
        <translation>广播已关闭，因此两个输入都按 %4 重分区，并用 %1（%2）建哈希表。</translation>
    </message>
    <message>
        <source>Small as it is (%2), this kind of join cannot broadcast %1. Both inputs are shuffled on %4, and the hash table is built from it.</source>
        <translation>%1 虽小（%2），但这种连接不能广播它。两个输入都按 %4 重分区，并用它建哈希表。</translation>
    </message>
    <message>
        <source>Neither input is within the broadcast threshold of %5, so both are shuffled on %4, and the hash table is built from %1 (%2).</source>
        <translation>两个输入都超过了广播阈值 %5，因此都按 %4 重分区，并用 %1（%2）建哈希表。</translation>
    </message>
    <message>
        <source>no input that this join may broadcast is within the threshold, and %1 disables %2</source>
        <translation>此连接可广播的输入都超过了阈值，而 %1 禁用了 %2</translation>
    </message>
    <message>
        <source>broadcast hash join</source>
        <translation>广播哈希连接</translation>
    </message>
    <message>
        <source>shuffled hash join</source>
        <translation>重分区哈希连接</translation>
    </message>
    <message>
        <source>hash join shuffled on one key</source>
        <translation>按单个键重分区的哈希连接</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: %2 joins obey no hints.</source>
        <translation>提示 %1 被忽略：%2 连接不遵从提示。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: table.exec.disabled-operators disables that kind of join.</source>
        <translation>提示 %1 被忽略：table.exec.disabled-operators 禁用了这种连接。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: the join has no equality between a left and a right column to use as a key.</source>
        <translation>提示 %1 被忽略：该连接没有可用作键的左右列等式。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: a %2 join keeps that input&apos;s unmatched rows, and every worker with a copy would deliver them.</source>
        <translation>提示 %1 被忽略：%2 连接会保留该输入中未匹配的行，每个持有副本的工作节点都会输出它们。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: streaming mode has only one kind of regular join.</source>
        <translation>提示 %1 被忽略：流模式只有一种常规连接。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: FOR SYSTEM_TIME AS OF is always a lookup join.</source>
        <translation>提示 %1 被忽略：FOR SYSTEM_TIME AS OF 总是查找连接。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: only the first hint of that name counts at a join.</source>
        <translation>提示 %1 被忽略：在一个连接上，同名提示只有第一个生效。</translation>
    </message>
    <message>
        <source>The hint %1 is ignored: an earlier hint decides this join.</source>
        <translation>提示 %1 被忽略：此连接由更早的提示决定。</translation>
    </message>
    <message>
        <source>%1 is joined FOR SYSTEM_TIME AS OF, which only a lookup join can do</source>
        <translation>%1 以 FOR SYSTEM_TIME AS OF 方式连接，只有查找连接能做到</translation>
    </message>
    <message>
        <source>the hint %1 asks for another kind of join</source>
        <translation>提示 %1 要求另一种连接</translation>
    </message>
    <message>
        <source>the condition %1 has no equality between a left and a right column to use as a key</source>
        <translation>条件 %1 中没有可用作键的左右列等式</translation>
    </message>
    <message>
        <source>the connector %1 of %2 cannot look rows up by key</source>
        <translation>%2 的连接器 %1 不能按键查找行</translation>
    </message>
    <message>
        <source>the join is %1, and a lookup join can be only INNER or LEFT</source>
        <translation>连接类型是 %1，而查找连接只能是 INNER 或 LEFT</translation>
    </message>
    <message>
        <source>a lookup join does not support %1 in its condition</source>
        <translation>查找连接的条件中不支持 %1</translation>
    </message>
    <message>
        <source>a temporal table join requires an equality condition on fields of table %1</source>
        <translation>时态表连接要求表 %1 的字段上有等值条件</translation>
    </message>
    <message>
        <source>lookup join</source>
        <translation>查找连接</translation>
    </message>
    <message>
        <source>For each row of %1, the table %2 is asked for its rows by %3; it is never scanned.</source>
        <translation>对 %1 的每一行，按 %3 向表 %2 查询对应的行；该表从不被扫描。</translation>
    </message>
    <message>
        <source>Every worker gets a copy of %1, and tries all its rows with each row of %2.</source>
        <translation>每个工作节点获得 %1 的一份副本，并将其所有行与 %2 的每一行逐一比较。</translation>
    </message>
    <message>
        <source>One worker gets both inputs, as a FULL join needs, and tries all rows of %1 with each row of %2.</source>
        <translation>按 FULL 连接的需要，一个工作节点接收两个输入，并将 %1 的所有行与 %2 的每一行逐一比较。</translation>
    </message>
    <message>
        <source>Repeated rows of %1 are removed first. Every worker gets a copy of the rest, and tries them with each row of %2.</source>
        <translation>先去掉 %1 的重复行。每个工作节点获得其余行的一份副本，并将它们与 %2 的每一行逐一比较。</translation>
    </message>
    <message>
        <source>nested-loop join</source>
        <translation>嵌套循环连接</translation>
    </message>
    <message>
        <source>window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>The window functions run over one partition after another, which demands %1 of the input.</source>
        <translation>窗口函数逐个分区运行，这要求输入满足 %1。</translation>
    </message>
    <message>
        <source>the one-phase aggregate that it would make has been offered already</source>
        <translation>它要生成的一阶段聚合已经提出过</translation>
    </message>
    <message>
        <source>%1 demands two phases</source>
        <translation>%1 要求两阶段</translation>
    </message>
    <message>
        <source>If the rows are hashed on %1 before the local aggregate, nothing is left to merge, and one aggregate does the work of both.</source>
        <translation>如果在本地聚合之前已按 %1 对行做了哈希分区，就没有什么需要合并，一个聚合即可完成两者的工作。</translation>
    </message>
    <message>
        <source>scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>The scan reads %1 as its rows lie, in no known order.</source>
        <translation>扫描按存放顺序读取 %1 的行，不保证任何顺序。</translation>
    </message>
    <message>
        <source>list of values</source>
        <translation>值列表</translation>
    </message>
    <message>
        <source>The rows are written into the plan itself.</source>
        <translation>这些行直接写在计划中。</translation>
    </message>
    <message>
        <source>it computes a window function, which a logical rule normally moves into a Window</source>
        <translation>它计算窗口函数，通常会由逻辑规则移入 Window</translation>
    </message>
    <message>
        <source>The Calc works on each row from %1 wherever that row is.</source>
        <translation>Calc 就地处理来自 %1 的每一行。</translation>
    </message>
    <message>
        <source>only UNION ALL has a physical form; logical rules normally turn the other set operations into aggregates and joins</source>
        <translation>只有 UNION ALL 有物理形式；其他集合运算通常会由逻辑规则转为聚合和连接</translation>
    </message>
    <message>
        <source>union</source>
        <translation>并集</translation>
    </message>
    <message>
        <source>The union hands on the rows from %1 as they come.</source>
        <translation>并集按到达顺序传递来自 %1 的行。</translation>
    </message>
    <message>
        <source>The Expand copies each row from %1 wherever that row is.</source>
        <translation>Expand 就地复制来自 %1 的每一行。</translation>
    </message>
    <message>
        <source>replication</source>
        <translation>行复制</translation>
    </message>
    <message>
        <source>A table function repeats each row from %1 as often as it was counted.</source>
        <translation>表函数按统计出的次数重复来自 %1 的每一行。</translation>
    </message>
    <message>
        <source>The subquery over %1 stayed correlated, so it runs again for each outer row.</source>
        <translation>%1 上的子查询仍是关联的，因此对每个外层行都要重新运行。</translation>
    </message>
    <message>
        <source>sink</source>
        <translation>结果写出</translation>
    </message>
    <message>
        <source>The sink writes the rows to %1.</source>
        <translation>Sink 将行写入 %1。</translation>
    </message>
    <message>
        <source>Several scans read different columns of %1. One scan of all those columns now serves them.</source>
        <translation>多个扫描读取 %1 的不同列。现在由一个读取所有这些列的扫描为它们提供数据。</translation>
    </message>
    <message>
        <source>neither input is an aggregate without GROUP BY, so neither is known to be a single row</source>
        <translation>两个输入都不是无 GROUP BY 的聚合，因此都无法确定只有一行</translation>
    </message>
    <message>
        <source>the single row is on the side whose rows a %1 join delivers, which cannot be broadcast</source>
        <translation>单行位于 %1 连接要输出其行的一侧，这一侧不能广播</translation>
    </message>
    <message>
        <source>single-row join</source>
        <translation>单行连接</translation>
    </message>
    <message>
        <source>The aggregate over %1 is at most one row, which is kept in a variable and tried with each row of %2.</source>
        <translation>%1 上的聚合至多一行，该行保存在变量中，并与 %2 的每一行比较。</translation>
    </message>
    <message>
        <source>it is no ORDER BY without a limit</source>
        <translation>它不是不带行数限制的 ORDER BY</translation>
    </message>
    <message>
        <source>range sort is not supported, and %1 asks for it</source>
        <translation>不支持范围排序，而 %1 要求使用它</translation>
    </message>
    <message>
        <source>sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>One worker gets all rows, and sorts them by %1.</source>
        <translation>一个工作节点接收所有行，并按 %1 排序。</translation>
    </message>
    <message>
        <source>One worker gets all rows, and skips the first %1.</source>
        <translation>一个工作节点接收所有行，并跳过前 %1 行。</translation>
    </message>
    <message>
        <source>Each worker stops after %1 rows; then one worker takes the %2 that are wanted.</source>
        <translation>每个工作节点在 %1 行之后停止；再由一个工作节点取出所需的 %2 行。</translation>
    </message>
    <message>
        <source>Each worker keeps its first %1 rows by %3; then one worker takes the %2 that are wanted.</source>
        <translation>每个工作节点保留按 %3 排序的前 %1 行；再由一个工作节点取出所需的 %2 行。</translation>
    </message>
    <message>
        <source>there is an ORDER BY</source>
        <translation>存在 ORDER BY</translation>
    </message>
    <message>
        <source>limit</source>
        <translation>行数限制</translation>
    </message>
    <message>
        <source>it is no ORDER BY with a limit</source>
        <translation>它不是带行数限制的 ORDER BY</translation>
    </message>
    <message>
        <source>sorted limit</source>
        <translation>排序后限制</translation>
    </message>
    <message>
        <source>Both inputs are shuffled on %1; the join sorts each by its keys, and merges them.</source>
        <translation>两个输入都按 %1 重分区；连接按键分别排序，再归并。</translation>
    </message>
    <message>
        <source>Both inputs are shuffled on %1 and must arrive sorted, so the join is charged only for merging.</source>
        <translation>两个输入都按 %1 重分区且必须有序到达，因此连接只计归并的代价。</translation>
    </message>
    <message>
        <source>Both inputs are shuffled on %1. The rows of %2 must arrive sorted; the join sorts the others, and merges them.</source>
        <translation>两个输入都按 %1 重分区。%2 的行必须有序到达；连接对另一侧排序，再归并。</translation>
    </message>
    <message>
        <source>sort-merge join of sorted input</source>
        <translation>输入已排序的排序归并连接</translation>
    </message>
    <message>
        <source>sort-merge join</source>
        <translation>排序归并连接</translation>
    </message>
    <message>
        <source>sort-merge join shuffled on one key</source>
        <translation>按单个键重分区的排序归并连接</translation>
    </message>
    <message>
        <source>streaming join</source>
        <translation>流式连接</translation>
    </message>
    <message>
        <source>The rows of %1 and of %2 are all kept in state, and each new row is joined with those of the other side.</source>
        <translation>%1 和 %2 的行全部保存在状态中，每个新行都与另一侧的行连接。</translation>
    </message>
    <message>
        <source>no column</source>
        <translation>零列</translation>
    </message>
    <message>
        <source>the subquery sorts or limits the rows that it selects for each outer row</source>
        <translation>子查询对它为每个外层行选出的行做了排序或限制</translation>
    </message>
    <message>
        <source>the subquery reads the outer row in or below a join or a set operation</source>
        <translation>子查询在连接或集合运算之中或之下读取外层行</translation>
    </message>
    <message>
        <source>a condition that reads the outer row holds a further subquery</source>
        <translation>读取外层行的条件中还含有子查询</translation>
    </message>
    <message>
        <source>%1 reads the outer row inside an OR</source>
        <translation>%1 在 OR 内部读取外层行</translation>
    </message>
    <message>
        <source>%1 is not deterministic</source>
        <translation>%1 是非确定性的</translation>
    </message>
    <message>
        <source>the subquery reads the outer row in a select list</source>
        <translation>子查询在选择列表中读取外层行</translation>
    </message>
    <message>
        <source>a window function runs over the rows that the subquery selects for each outer row</source>
        <translation>有窗口函数作用于子查询为每个外层行选出的行</translation>
    </message>
    <message>
        <source>the subquery has grouping sets</source>
        <translation>子查询有分组集</translation>
    </message>
    <message>
        <source>the subquery aggregates without GROUP BY, and so has a row even when nothing matches</source>
        <translation>子查询做无 GROUP BY 的聚合，即使没有匹配也有一行</translation>
    </message>
    <message>
        <source>%1 stands below an aggregate, and does not equate a column with an outer value</source>
        <translation>%1 位于聚合之下，且不是列与外层值的等式</translation>
    </message>
    <message>
        <source>a join would have to compute the outer rows twice, and they may differ from run to run</source>
        <translation>连接需要把外层行计算两次，而它们每次运行可能不同</translation>
    </message>
    <message>
        <source>Instead of once for each row of %2, the subquery on %1 now runs once for all, and a join on %3 hands each row its part.</source>
        <translation>%1 上的子查询不再为 %2 的每一行各运行一次，而是总共运行一次，再由条件为 %3 的连接把结果分给各行。</translation>
    </message>
    <message>
        <source>The subquery on %1 was not turned into a join, and runs once for each row of %2: %3.</source>
        <translation>%1 上的子查询未能转为连接，将为 %2 的每一行各运行一次：%3。</translation>
    </message>
    <message>
        <source>The Projects that restored the columns of %1 after each subquery are merged into those above.</source>
        <translation>每个子查询之后用于恢复 %1 各列的 Project 已并入其上方的 Project。</translation>
    </message>
    <message>
        <source>the lookup in %1 cannot be planned: its ON condition holds a subquery, or %2 is disabled</source>
        <translation>无法规划对 %1 的查找：其 ON 条件含有子查询，或 %2 已被禁用</translation>
    </message>
    <message>
        <source>it reads the outer row in or below a FULL join</source>
        <translation>它在 FULL 连接之中或之下读取外层行</translation>
    </message>
    <message>
        <source>it reads the outer row below grouping sets</source>
        <translation>它在分组集之下读取外层行</translation>
    </message>
    <message>
        <source>it holds another subquery that runs once for each row</source>
        <translation>它含有另一个逐行运行的子查询</translation>
    </message>
    <message>
        <source>it computes a value that is not deterministic, which outer rows must not share</source>
        <translation>它计算非确定性的值，而外层各行不能共用这样的值</translation>
    </message>
    <message>
        <source>its phase, %1, runs only when join reorder is on</source>
        <translation>它所在的阶段 %1 只在开启连接重排序时运行</translation>
    </message>
    <message>
        <source>the query is planned in streaming mode, and only batch mode has the rule, in the phase %1</source>
        <translation>查询按流模式规划，而只有批模式有该规则，位于阶段 %1</translation>
    </message>
    <message>
        <source>the query is planned in batch mode, and only streaming mode has the rule, in the phase %1</source>
        <translation>查询按批模式规划，而只有流模式有该规则，位于阶段 %1</translation>
    </message>
    <message>
        <source>the setting %1 names it</source>
        <translation>设置 %1 列出了它</translation>
    </message>
    <message>
        <source>it is not one of Flink&apos;s rules, and the setting %1 does not name it</source>
        <translation>它不是 Flink 的规则，而设置 %1 没有列出它</translation>
    </message>
    <message>
        <source>the phase %1 does not have the rule; it runs in %2</source>
        <translation>阶段 %1 没有该规则；它在 %2 中运行</translation>
    </message>
    <message>
        <source>planning failed before its phase, %1</source>
        <translation>在到达它的阶段 %1 之前规划已失败</translation>
    </message>
    <message>
        <source>it found nothing to do in %1</source>
        <translation>它在 %1 中无事可做</translation>
    </message>
    <message>
        <source>the rule starts from %1, and no plan in %2 has such a node</source>
        <translation>该规则从 %1 开始匹配，而 %2 中没有哪个计划含有这样的节点</translation>
    </message>
    <message>
        <source>its plan was chosen, at step %1</source>
        <translation>它的计划在第 %1 步被选中</translation>
    </message>
    <message>
        <source>see step %1</source>
        <translation>见第 %1 步</translation>
    </message>
    <message>
        <source>no plan was found for what its alternative demands of the inputs</source>
        <translation>没有找到满足其候选方案对输入的要求的计划</translation>
    </message>
    <message>
        <source>it costs no more than the plan of %1, which the search reached first</source>
        <translation>它的代价不高于 %1 的计划，但搜索先找到了后者</translation>
    </message>
    <message>
        <source>%1 is cheaper in %2: %3 against %4, which is %5 less</source>
        <translation>%1 的 %2 代价更低：%3 对 %4，少 %5</translation>
    </message>
    <message>
        <source>it has an alternative for this node, and the search needed none here</source>
        <translation>它对此节点有候选方案，但搜索在这里不需要</translation>
    </message>
    <message>
        <source>it works on the whole plan, and found nothing to do here</source>
        <translation>它作用于整个计划，在这里无事可做</translation>
    </message>
    <message>
        <source>its result equals the node that it was given</source>
        <translation>它的结果与给它的节点相同</translation>
    </message>
    <message>
        <source>it applies to this node, but another rule changed the node first, or made it after this rule&apos;s turn</source>
        <translation>它适用于此节点，但另一条规则先改变了该节点，或在轮到该规则之后才生成该节点</translation>
    </message>
    <message>
        <source>They first part in %1, where %2 is a step only in &quot;%3&quot;.</source>
        <translation>两者最先在 %1 出现分歧，%2 只在“%3”中是一个步骤。</translation>
    </message>
    <message>
        <source>No step differs.</source>
        <translation>没有步骤不同。</translation>
    </message>
    <message>
        <source>They start from different plans.</source>
        <translation>两者的初始计划不同。</translation>
    </message>
    <message>
        <source>They first part in %1, which ends in different plans.</source>
        <translation>两者最先在 %1 出现分歧，该阶段结束时的计划不同。</translation>
    </message>
    <message>
        <source>They first part in %1, where cost picks different plans.</source>
        <translation>两者最先在 %1 出现分歧，按代价选出了不同的计划。</translation>
    </message>
    <message>
        <source>They first part in %1, where %2 gives different plans.</source>
        <translation>两者最先在 %1 出现分歧，%2 给出了不同的计划。</translation>
    </message>
    <message>
        <source>%1 looks like a stream. planstep plans in batch mode unless told otherwise, and Flink in streaming mode.</source>
        <translation>%1 看起来是一个流。除非另行指定，planstep 按批模式规划，而 Flink 按流模式规划。</translation>
    </message>
    <message>
        <source>Nothing is written to %1: running this statement shows the rows that it would get.</source>
        <translation>不会向 %1 写入任何内容：运行此语句将显示它本会得到的行。</translation>
    </message>
    <message>
        <source>The setting %1 names no table, and has no effect.</source>
        <translation>设置 %1 没有对应的表，不起作用。</translation>
    </message>
    <message>
        <source>%1 gives another value each time</source>
        <translation>%1 每次给出不同的值</translation>
    </message>
    <message>
        <source>a LIMIT or OFFSET without a total order may keep any of the rows that tie</source>
        <translation>没有全序的 LIMIT 或 OFFSET 可能保留并列行中的任意几行</translation>
    </message>
    <message>
        <source>%1 depends on an order of rows that the query leaves open</source>
        <translation>%1 依赖于查询未规定的行顺序</translation>
    </message>
    <message>
        <source>The rows of %1 cannot be read, so only generated tables were used.</source>
        <translation>无法读取 %1 的行，因此只使用了生成的表。</translation>
    </message>
    <message>
        <source>Of the %1 rows of %2, the first %3 were used.</source>
        <translation>在 %2 的 %1 行中，只使用了前 %3 行。</translation>
    </message>
    <message>
        <source>On some rows only the plan before step %1 (%2) fails: %3.</source>
        <translation>在某些行上，只有第 %1 步（%2）之前的计划出错：%3。</translation>
    </message>
    <message>
        <source>On some rows only the plan after step %1 (%2) fails: %3.</source>
        <translation>在某些行上，只有第 %1 步（%2）之后的计划出错：%3。</translation>
    </message>
    <message>
        <source>cpu</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>memory, network and io</source>
        <translation>内存、网络和 IO</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>The script&apos;s table %1 takes the place of the one in %2.</source>
        <translation>脚本中的表 %1 取代了 %2 中的同名表。</translation>
    </message>
    <message>
        <source>The table %1 in %2 takes the place of the earlier one of that name.</source>
        <translation>%2 中的表 %1 取代了先前的同名表。</translation>
    </message>
    <message>
        <source>%1 has changed on disk, and is read again.</source>
        <translation>%1 在磁盘上已更改，已重新读取。</translation>
    </message>
    <message>
        <source>%1 has changed on disk and cannot be read again, so its tables stay as they were: %2.</source>
        <translation>%1 在磁盘上已更改且无法重新读取，其中的表保持原样：%2。</translation>
    </message>
    <message>
        <source>The linked file %1 is missing. The workspace keeps the link.</source>
        <translation>找不到链接的文件 %1。工作区会保留该链接。</translation>
    </message>
    <message>
        <source>A linked file cannot be read: %1. The workspace keeps the link.</source>
        <translation>无法读取某个链接的文件：%1。工作区会保留该链接。</translation>
    </message>
    <message>
        <source>A setting of the workspace was left out: %1.</source>
        <translation>已略去工作区的一项设置：%1。</translation>
    </message>
    <message>
        <source>The trace reached its limit of %1 after step %2. The plan is complete, but from there on each phase is a single step, and why-not cannot see inside it.</source>
        <translation>跟踪在第 %2 步之后达到了 %1 的上限。计划是完整的，但此后每个阶段只记为一步，“为何未触发”也无法查看其内部。</translation>
    </message>
    <message>
        <source>All that remained of this phase, for which the trace had no room.</source>
        <translation>此阶段剩余的全部内容，跟踪已没有空间记录。</translation>
    </message>
    <message>
        <source>No rule fires after that.</source>
        <translation>此后没有规则触发。</translation>
    </message>
    <message>
        <source>It is %1.</source>
        <translation>是 %1。</translation>
    </message>
    <message>
        <source>It fires at step %1.</source>
        <translation>它在第 %1 步触发。</translation>
    </message>
    <message>
        <source>The reason:</source>
        <translation>原因：</translation>
    </message>
    <message>
        <source>In streaming mode, this join has no algorithms to choose from.</source>
        <translation>在流模式下，此连接没有可供选择的算法。</translation>
    </message>
    <message>
        <source>%1 has no estimate.</source>
        <translation>%1 没有估计值。</translation>
    </message>
    <message>
        <source>The planner expected %1 rows from %2, and %3 came.</source>
        <translation>规划器预计 %2 输出 %1 行，实际为 %3 行。</translation>
    </message>
    <message>
        <source>Verify found no step that changes the rows.</source>
        <translation>验证没有发现改变结果行的步骤。</translation>
    </message>
    <message>
        <source>The rows first change at step %1, %2.</source>
        <translation>结果行最先在第 %1 步（%2）改变。</translation>
    </message>
    <message>
        <source>It fires</source>
        <translation>会触发</translation>
    </message>
    <message>
        <source>It does not fire</source>
        <translation>不会触发</translation>
    </message>
    <message>
        <source>Broadcast hash join</source>
        <translation>广播哈希连接</translation>
    </message>
    <message>
        <source>Shuffled hash join</source>
        <translation>重分区哈希连接</translation>
    </message>
    <message>
        <source>Sort-merge join</source>
        <translation>排序归并连接</translation>
    </message>
    <message>
        <source>Nested-loop join</source>
        <translation>嵌套循环连接</translation>
    </message>
    <message>
        <source>Single-row join</source>
        <translation>单行连接</translation>
    </message>
    <message>
        <source>Lookup join</source>
        <translation>查找连接</translation>
    </message>
    <message>
        <source>Too low: under half the real number</source>
        <translation>偏低：不到实际值的一半</translation>
    </message>
    <message>
        <source>About right</source>
        <translation>大致准确</translation>
    </message>
    <message>
        <source>Too high: over twice the real number</source>
        <translation>偏高：超过实际值的两倍</translation>
    </message>
    <message>
        <source>None of these</source>
        <translation>以上都不是</translation>
    </message>
    <message>
        <source>The rows are the same</source>
        <translation>结果行相同</translation>
    </message>
    <message>
        <source>Some rows are lost</source>
        <translation>少了一些行</translation>
    </message>
    <message>
        <source>Some rows are added</source>
        <translation>多了一些行</translation>
    </message>
    <message>
        <source>Some are lost, and others added</source>
        <translation>既少了一些行，也多了一些行</translation>
    </message>
    <message>
        <source>The two queries have different columns, so their rows cannot be compared.</source>
        <translation>两个查询的列不同，无法比较它们的结果行。</translation>
    </message>
    <message>
        <source>A prediction compares at most %1 rows.</source>
        <translation>预测最多比较 %1 行。</translation>
    </message>
    <message>
        <source>Rows before: %1. Rows now: %2.</source>
        <translation>之前的行数：%1。现在的行数：%2。</translation>
    </message>
    <message>
        <source>%1 lost: %2</source>
        <translation>少了 %1 行：%2</translation>
    </message>
    <message>
        <source>%1 added: %2</source>
        <translation>多了 %1 行：%2</translation>
    </message>
    <message>
        <source>%1 does not fire for this query.</source>
        <translation>对此查询，%1 不会触发。</translation>
    </message>
    <message>
        <source>%1 does not fire above the table %2.</source>
        <translation>%1 不会在表 %2 之上触发。</translation>
    </message>
    <message>
        <source>%1 has no stages.</source>
        <translation>%1 没有环节。</translation>
    </message>
    <message>
        <source>%1 does not reach the stage %2. Its stages are: %3.</source>
        <translation>%1 不会到达环节 %2。它的环节有：%3。</translation>
    </message>
    <message>
        <source>%1 fires fewer than %2 times for this query.</source>
        <translation>对此查询，%1 触发不足 %2 次。</translation>
    </message>
    <message>
        <source>The plan has no join.</source>
        <translation>计划中没有连接。</translation>
    </message>
    <message>
        <source>The plan has no join above the table %1.</source>
        <translation>计划中表 %1 之上没有连接。</translation>
    </message>
    <message>
        <source>The query has no final plan.</source>
        <translation>该查询没有最终计划。</translation>
    </message>
    <message>
        <source>The plan has no node called %1.</source>
        <translation>计划中没有名为 %1 的节点。</translation>
    </message>
    <message>
        <source>The trace is cut short, since the query passes the limit of rule firings later on.</source>
        <translation>跟踪已提前结束，因为该查询之后会超过规则触发次数的上限。</translation>
    </message>
    <message>
        <source>%1 is not partitioned</source>
        <translation>%1 没有分区</translation>
    </message>
    <message>
        <source>the scan has already been given its partitions or a limit</source>
        <translation>该扫描已经确定了分区或行数限制</translation>
    </message>
    <message>
        <source>the partitions of %1 cannot be listed on this machine</source>
        <translation>无法在本机列出 %1 的分区</translation>
    </message>
    <message>
        <source>the partition keys alone decide none of the conjuncts</source>
        <translation>仅凭分区键无法判定任何一个合取项</translation>
    </message>
    <message>
        <source>No partition of %1 passes %2.</source>
        <translation>%1 没有任何分区满足 %2。</translation>
    </message>
    <message>
        <source>The scan of %1 reads only the partitions that pass %2: %3 of %4.</source>
        <translation>对 %1 的扫描只读取满足 %2 的分区：%4 个中的 %3 个。</translation>
    </message>
    <message>
        <source>the connector of %1 always reads whole rows</source>
        <translation>%1 的连接器总是读取整行</translation>
    </message>
    <message>
        <source>right input</source>
        <translation>右输入</translation>
    </message>
    <message>
        <source>left input</source>
        <translation>左输入</translation>
    </message>
    <message>
        <source>spool</source>
        <translation>暂存</translation>
    </message>
    <message>
        <source>The rows of %1 are computed once, and kept for its other uses.</source>
        <translation>%1 的行只计算一次，并保留给其他引用处使用。</translation>
    </message>
    <message>
        <source>%1 gives updates and deletes through %2, so Flink refuses to read it in batch mode.</source>
        <translation>%1 通过 %2 给出更新和删除，因此 Flink 拒绝在批模式下读取它。</translation>
    </message>
    <message>
        <source>Flink refuses to write to %1, since %2 is only a source.</source>
        <translation>%2 只能作为数据源，因此 Flink 拒绝写入 %1。</translation>
    </message>
    <message>
        <source>Flink may sort the rows for %1 by partition. planstep&apos;s plan leaves that out.</source>
        <translation>Flink 可能会按分区对写入 %1 的行排序。planstep 的计划省略了这一步。</translation>
    </message>
    <message>
        <source>planstep does not know %2, the connector of %1. If it takes over filters, limits or other work, Flink&apos;s plan differs.</source>
        <translation>planstep 不认识 %1 的连接器 %2。如果它接管过滤、行数限制或其他工作，Flink 的计划会有所不同。</translation>
    </message>
    <message>
        <source>%2 cannot look up the rows of %1, so Flink refuses this join.</source>
        <translation>%2 不能按键查找 %1 的行，因此 Flink 拒绝这个连接。</translation>
    </message>
    <message>
        <source>Flink may push the limit into the scan of %1. planstep&apos;s plan leaves that out.</source>
        <translation>Flink 可能会把行数限制下推到 %1 的扫描中。planstep 的计划省略了这一步。</translation>
    </message>
    <message>
        <source>The folders of %1 are not on this machine, so the filter stays where Flink would prune partitions.</source>
        <translation>%1 的文件夹不在本机，因此在 Flink 会裁剪分区的地方，过滤条件被保留。</translation>
    </message>
    <message>
        <source>The plan failed on a value that the result does not need (%1). The rows come from a second plan, which computes that value later.</source>
        <translation>计划在一个结果并不需要的值上失败了（%1）。这些行来自第二个计划，它更晚才计算该值。</translation>
    </message>
    <message>
        <source>planstep does not model the option %1. With it, Flink&apos;s plan or rows may differ.</source>
        <translation>planstep 没有模拟选项 %1。使用该选项时，Flink 的计划或结果可能不同。</translation>
    </message>
    <message>
        <source>Flink 1.20 has no option %1, and planstep ignores it.</source>
        <translation>Flink 1.20 没有选项 %1，planstep 将其忽略。</translation>
    </message>
    <message>
        <source>Flink 1.20 has no option %1, and planstep ignores it. Did you mean %2?</source>
        <translation>Flink 1.20 没有选项 %1，planstep 将其忽略。您是指 %2 吗？</translation>
    </message>
    <message>
        <source>An INSERT was passed over, because %1 has already had it from the same sources. To add its rows again, run it by itself.</source>
        <translation>跳过了一条 INSERT，因为 %1 已经从相同的来源得到过这些行。要再次添加，请单独运行它。</translation>
    </message>
    <message>
        <source>%1 drops the fraction, as Flink does with whole numbers. %2 keeps it.</source>
        <translation>%1 会舍去小数部分，与 Flink 对整数的处理一致。%2 会保留小数。</translation>
    </message>
    <message>
        <source>Flink cannot switch %1 off, and planned with it.</source>
        <translation>Flink 无法关闭 %1，规划时仍使用了它。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 项</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>%1 was left out, because a later script declares %2 too.</source>
        <translation>已略过 %1，因为后面的脚本也声明了 %2。</translation>
    </message>
    <message>
        <source>The key of %1 must be converted before it is compared, so the whole table is read once. Flink refuses such a join.</source>
        <translation>%1 的键必须先转换才能比较，因此整张表会被读取一次。Flink 拒绝这样的连接。</translation>
    </message>
    <message>
        <source>these rules keep changing the plan</source>
        <translation>这些规则不断改变计划</translation>
    </message>
    <message>
        <source>these rules keep coming back to the same plan</source>
        <translation>这些规则不断回到同一个计划</translation>
    </message>
    <message>
        <source>the optimizer is in a loop: %1: %2</source>
        <translation>优化器陷入循环：%1：%2</translation>
    </message>
    <message>
        <source>planning this query passes the limit of %1 rule firings, at %2</source>
        <translation>规划此查询时，在 %2 处超过了 %1 次规则触发的上限</translation>
    </message>
    <message>
        <source>the %1 join of %2 with %3</source>
        <translation>%2 与 %3 的 %1 连接</translation>
    </message>
    <message>
        <source>the %1 over %2</source>
        <translation>%2 之上的 %1</translation>
    </message>
    <message>
        <source>no physical plan for %1</source>
        <translation>%1 没有物理计划</translation>
    </message>
    <message>
        <source>%1: its demands cannot be met while %2 is switched off</source>
        <translation>%1：%2 已关闭，无法满足它的要求</translation>
    </message>
    <message>
        <source>%1: no physical rule implements that operator, which a logical rule normally replaces</source>
        <translation>%1：没有物理规则实现该算子，它通常会被某条逻辑规则替换掉</translation>
    </message>
    <message>
        <source>%1; planstep.rules.disabled switches off %2</source>
        <translation>%1；planstep.rules.disabled 关闭了 %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>%1 之一</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a size above zero, such as 64mb or 2gb</source>
        <translation>大于零的大小（如 64mb 或 2gb）</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a time zone, such as Asia/Shanghai, GMT+08:00 or UTC</source>
        <translation>时区（如 Asia/Shanghai、GMT+08:00 或 UTC）</translation>
    </message>
    <message>
        <source>from 1 to %1</source>
        <translation>1 到 %1 之间的数</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be %2, not &apos;%3&apos;</source>
        <translation>&apos;%1&apos; 必须是 %2，而不是 &apos;%3&apos;</translation>
    </message>
    <message>
        <source>unknown setting &apos;%1&apos;%2</source>
        <translation>未知的设置 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a number that is not negative, or &apos;unknown&apos;, not &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 必须是非负数或 &apos;unknown&apos;，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a value of type %2, not &apos;%3&apos;</source>
        <translation>&apos;%1&apos; 必须是 %2 类型的值，而不是 &apos;%3&apos;</translation>
    </message>
    <message>
        <source>the setting &apos;%1&apos; names a column that table &apos;%2&apos; lacks%3</source>
        <translation>设置 &apos;%1&apos; 指定了表 &apos;%2&apos; 中没有的列%3</translation>
    </message>
    <message>
        <source>unknown setting &apos;%1&apos;: a statistic is %2TABLE.rows, or %2TABLE.COLUMN. and one of %3</source>
        <translation>未知的设置 &apos;%1&apos;：统计信息应写作 %2TABLE.rows，或 %2TABLE.COLUMN. 加上 %3 之一</translation>
    </message>
    <message>
        <source>it is not a regular file</source>
        <translation>它不是普通文件</translation>
    </message>
    <message>
        <source>cannot write &apos;%1&apos;</source>
        <translation>无法写入 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>cannot make a pipe: %1</source>
        <translation>无法创建管道：%1</translation>
    </message>
    <message>
        <source>cannot start &apos;%1&apos;: %2</source>
        <translation>无法启动 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>cannot write to &apos;%1&apos;: %2</source>
        <translation>无法向 &apos;%1&apos; 写入：%2</translation>
    </message>
    <message>
        <source>cannot make a temporary folder in %1</source>
        <translation>无法在 %1 中创建临时文件夹</translation>
    </message>
    <message>
        <source>the query has more than the limit of %1 tables</source>
        <translation>查询中的表超过了 %1 个的上限</translation>
    </message>
    <message>
        <source>the query reads views and WITH tables more often than the limit of %1 times</source>
        <translation>查询读取视图和 WITH 表的次数超过了 %1 次的上限</translation>
    </message>
    <message>
        <source>written out, the query&apos;s expressions would repeat more than the limit of %1 parts</source>
        <translation>展开后，查询的表达式中重复的部分将超过 %1 个的上限</translation>
    </message>
    <message>
        <source>a table&apos;s name has at most three parts: catalog.database.table</source>
        <translation>表名最多有三部分：catalog.database.table</translation>
    </message>
    <message>
        <source>duplicate name &apos;%1&apos;</source>
        <translation>名称 &apos;%1&apos; 重复</translation>
    </message>
    <message>
        <source>unknown column &apos;%1&apos;%2</source>
        <translation>未知的列 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>; did you mean &apos;%1&apos;?</source>
        <translation>；是否想写 &apos;%1&apos;？</translation>
    </message>
    <message>
        <source>unknown table &apos;%1&apos;%2</source>
        <translation>未知的表 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>GROUP BY has more than the limit of %1 grouping sets</source>
        <translation>GROUP BY 的分组集超过了 %1 个的上限</translation>
    </message>
    <message>
        <source>cannot apply &apos;%1&apos; to (%2)</source>
        <translation>无法将 &apos;%1&apos; 应用于 (%2)</translation>
    </message>
    <message>
        <source>ROLLUP and CUBE take only expressions and lists of them</source>
        <translation>ROLLUP 和 CUBE 只接受表达式及表达式列表</translation>
    </message>
    <message>
        <source>the arguments of GROUPING must be expressions of GROUP BY</source>
        <translation>GROUPING 的参数必须是 GROUP BY 中的表达式</translation>
    </message>
    <message>
        <source>the separator of LISTAGG must be a literal</source>
        <translation>LISTAGG 的分隔符必须是字面量</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; is neither in GROUP BY nor inside an aggregate function</source>
        <translation>列 &apos;%1&apos; 既不在 GROUP BY 中，也不在聚合函数内</translation>
    </message>
    <message>
        <source>%1 takes 1 argument, not %2</source>
        <translation>%1 需要 1 个参数，而不是 %2 个</translation>
    </message>
    <message>
        <source>%1 takes %2 arguments, not %3</source>
        <translation>%1 需要 %2 个参数，而不是 %3 个</translation>
    </message>
    <message>
        <source>the user-defined function &apos;%1&apos;</source>
        <translation>用户自定义函数 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>the arguments of %1</source>
        <translation>%1 的各参数</translation>
    </message>
    <message>
        <source>%1 is not an aggregate function, so it takes no DISTINCT, FILTER or OVER</source>
        <translation>%1 不是聚合函数，因此不能带 DISTINCT、FILTER 或 OVER</translation>
    </message>
    <message>
        <source>cannot apply &apos;SQRT&apos; to (%1); expected a number</source>
        <translation>无法将 &apos;SQRT&apos; 应用于 (%1)；应为数字</translation>
    </message>
    <message>
        <source>TIMESTAMPADD in %1</source>
        <translation>以 %1 为单位的 TIMESTAMPADD</translation>
    </message>
    <message>
        <source>the window function %1 needs an OVER clause</source>
        <translation>窗口函数 %1 需要 OVER 子句</translation>
    </message>
    <message>
        <source>the inside of another aggregate function</source>
        <translation>另一个聚合函数</translation>
    </message>
    <message>
        <source>the aggregate function %1 is not allowed in %2%3</source>
        <translation>%2 中不允许使用聚合函数 %1%3</translation>
    </message>
    <message>
        <source>; use HAVING</source>
        <translation>；请使用 HAVING</translation>
    </message>
    <message>
        <source>unknown function &apos;%1&apos;%2</source>
        <translation>未知的函数 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>unknown field &apos;%1&apos;%2</source>
        <translation>未知的字段 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>the computed column &apos;%1&apos; cannot be used: %2</source>
        <translation>无法使用计算列 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>the columns of USING</source>
        <translation>USING 的各列</translation>
    </message>
    <message>
        <source>; %1 can see %2</source>
        <translation>；%1 中可见的有 %2</translation>
    </message>
    <message>
        <source>; a string takes single quotes</source>
        <translation>；字符串要用单引号</translation>
    </message>
    <message>
        <source>this argument of %1 must be a literal</source>
        <translation>%1 的这个参数必须是字面量</translation>
    </message>
    <message>
        <source>the number of buckets of NTILE must be positive</source>
        <translation>NTILE 的桶数必须为正数</translation>
    </message>
    <message>
        <source>a window function is not allowed in %1</source>
        <translation>%1 中不允许使用窗口函数</translation>
    </message>
    <message>
        <source>%1 with OVER</source>
        <translation>%1 与 OVER 同用</translation>
    </message>
    <message>
        <source>the inside of another window function</source>
        <translation>另一个窗口函数</translation>
    </message>
    <message>
        <source>%1 takes no ROWS or RANGE</source>
        <translation>%1 不能带 ROWS 或 RANGE</translation>
    </message>
    <message>
        <source>unknown window &apos;%1&apos;%2</source>
        <translation>未知的窗口 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>a window can add an order or a frame to &apos;%1&apos;, but not change it</source>
        <translation>窗口可以为 &apos;%1&apos; 添加排序或窗口帧，但不能更改它</translation>
    </message>
    <message>
        <source>the window&apos;s frame ends before it starts</source>
        <translation>窗口帧的终点在起点之前</translation>
    </message>
    <message>
        <source>a distance in RANGE needs ORDER BY with one number, date or time</source>
        <translation>RANGE 中的距离要求 ORDER BY 只有一个数字、日期或时间</translation>
    </message>
    <message>
        <source>the frame&apos;s distance must be a day-time INTERVAL literal that is not negative</source>
        <translation>窗口帧的距离必须是非负的日-时间 INTERVAL 字面量</translation>
    </message>
    <message>
        <source>the frame&apos;s distance must be an integer literal that is not negative</source>
        <translation>窗口帧的距离必须是非负的整数字面量</translation>
    </message>
    <message>
        <source>the frame&apos;s distance must be a numeric literal that is not negative</source>
        <translation>窗口帧的距离必须是非负的数值字面量</translation>
    </message>
    <message>
        <source>%1 needs a BOOLEAN condition, but this is %2</source>
        <translation>%1 需要 BOOLEAN 条件，但这里是 %2</translation>
    </message>
    <message>
        <source>%1 must have a common type, but %2 and %3 have none; use CAST</source>
        <translation>%1 必须有公共类型，但 %2 和 %3 没有；请使用 CAST</translation>
    </message>
    <message>
        <source>cannot cast %1 to %2</source>
        <translation>无法将 %1 转换为 %2</translation>
    </message>
    <message>
        <source>the results of CASE</source>
        <translation>CASE 的各结果</translation>
    </message>
    <message>
        <source>expected %1 here, but found %2</source>
        <translation>此处应有 %1，但实际有 %2 列</translation>
    </message>
    <message>
        <source>comparing a row with ALL or SOME</source>
        <translation>用 ALL 或 SOME 比较一行值</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; of USING was not found on %2</source>
        <translation>在%2找不到 USING 的列 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>a %1 lookup join</source>
        <translation>%1 查找连接</translation>
    </message>
    <message>
        <source>FOR SYSTEM_TIME AS OF is supported only on the right side of a join</source>
        <translation>FOR SYSTEM_TIME AS OF 只能用在连接的右侧</translation>
    </message>
    <message>
        <source>the join&apos;s left side</source>
        <translation>连接的左侧</translation>
    </message>
    <message>
        <source>the join&apos;s right side</source>
        <translation>连接的右侧</translation>
    </message>
    <message>
        <source>the columns &apos;%1&apos;</source>
        <translation>名为 &apos;%1&apos; 的各列</translation>
    </message>
    <message>
        <source>a subquery in the condition of a lookup join</source>
        <translation>查找连接条件中的子查询</translation>
    </message>
    <message>
        <source>unknown hint &apos;%1&apos;%2</source>
        <translation>未知的提示 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>the hint %1 must name at least one table or view</source>
        <translation>提示 %1 必须至少指定一个表或视图</translation>
    </message>
    <message>
        <source>the hint %1 names &apos;%2&apos;, which is no input of a join in this SELECT%3</source>
        <translation>提示 %1 指定的 &apos;%2&apos; 不是此 SELECT 中任何连接的输入%3</translation>
    </message>
    <message>
        <source>; the inputs are %1</source>
        <translation>；输入有 %1</translation>
    </message>
    <message>
        <source>both sides of %1 must have the same number of columns, but they have %2 and %3</source>
        <translation>%1 两侧的列数必须相同，但分别为 %2 和 %3</translation>
    </message>
    <message>
        <source>the sides of %1 in column %2</source>
        <translation>%1 两侧的第 %2 列</translation>
    </message>
    <message>
        <source>the view &apos;%1&apos; names %2 columns, but its query has %3</source>
        <translation>视图 &apos;%1&apos; 命名了 %2 列，但其查询有 %3 列</translation>
    </message>
    <message>
        <source>this list names %1 columns, but the table has %2</source>
        <translation>此列表命名了 %1 列，但表有 %2 列</translation>
    </message>
    <message>
        <source>the select list</source>
        <translation>SELECT 列表</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is ambiguous: two select items have that name</source>
        <translation>&apos;%1&apos; 有歧义：SELECT 列表中有两项叫这个名字</translation>
    </message>
    <message>
        <source>a window function is not allowed in HAVING</source>
        <translation>HAVING 中不允许使用窗口函数</translation>
    </message>
    <message>
        <source>with SELECT DISTINCT, what ORDER BY sorts by must be in the select list</source>
        <translation>使用 SELECT DISTINCT 时，ORDER BY 的排序依据必须在 SELECT 列表中</translation>
    </message>
    <message>
        <source>the position %1 is out of range: the select list has %2</source>
        <translation>位置 %1 超出范围：SELECT 列表有 %2</translation>
    </message>
    <message>
        <source>the hint OPTIONS needs a table, and &apos;%1&apos; is a view</source>
        <translation>提示 OPTIONS 需要表，而 &apos;%1&apos; 是视图</translation>
    </message>
    <message>
        <source>a computed column</source>
        <translation>计算列</translation>
    </message>
    <message>
        <source>a subquery is not allowed in a computed column</source>
        <translation>计算列中不允许使用子查询</translation>
    </message>
    <message>
        <source>this row has %1 columns, but the first row of VALUES has %2</source>
        <translation>此行有 %1 列，但 VALUES 的第一行有 %2 列</translation>
    </message>
    <message>
        <source>the rows of VALUES</source>
        <translation>VALUES 的各行</translation>
    </message>
    <message>
        <source>the name &apos;%1&apos; stands twice in FROM; give each table an alias of its own</source>
        <translation>名称 &apos;%1&apos; 在 FROM 中出现了两次；请给每个表各起一个别名</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; is ambiguous: %2</source>
        <translation>列 &apos;%1&apos; 有歧义：%2</translation>
    </message>
    <message>
        <source>two columns have that name</source>
        <translation>有两列叫这个名字</translation>
    </message>
    <message>
        <source>it may be %1 or %2</source>
        <translation>可能是 %1，也可能是 %2</translation>
    </message>
    <message>
        <source>* needs a FROM clause</source>
        <translation>* 需要 FROM 子句</translation>
    </message>
    <message>
        <source>INSERT fills %1 of &apos;%2&apos;, but the query has %3</source>
        <translation>INSERT 要填充 &apos;%2&apos; 的 %1，但查询有 %3 列</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; is given twice</source>
        <translation>列 &apos;%1&apos; 给出了两次</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; is NOT NULL, so INSERT must fill it</source>
        <translation>列 &apos;%1&apos; 是 NOT NULL，因此 INSERT 必须填充它</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; is %2, but the query gives it %3; use CAST</source>
        <translation>列 &apos;%1&apos; 是 %2，但查询给出的是 %3；请使用 CAST</translation>
    </message>
    <message>
        <source>duplicate column &apos;%1&apos;: the table after LIKE has it too</source>
        <translation>列 &apos;%1&apos; 重复：LIKE 之后的表也有该列</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; is a bare NULL; give it a type with CAST</source>
        <translation>列 &apos;%1&apos; 是没有类型的 NULL；请用 CAST 指定类型</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a physical column, so it cannot be in the PRIMARY KEY</source>
        <translation>&apos;%1&apos; 不是物理列，因此不能用于 PRIMARY KEY</translation>
    </message>
    <message>
        <source>the metadata &apos;%1&apos; is %2, which cannot be cast to column %3&apos;s type, %4</source>
        <translation>元数据 &apos;%1&apos; 是 %2，无法转换为列 %3 的类型 %4</translation>
    </message>
    <message>
        <source>a WATERMARK needs a TIMESTAMP column, but &apos;%1&apos; is %2</source>
        <translation>WATERMARK 需要 TIMESTAMP 列，但 &apos;%1&apos; 是 %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a physical column, so it cannot be a partition key</source>
        <translation>&apos;%1&apos; 不是物理列，因此不能作为分区键</translation>
    </message>
    <message>
        <source>CREATE TABLE AS with columns of its own</source>
        <translation>自带列定义的 CREATE TABLE AS</translation>
    </message>
    <message>
        <source>a table needs at least one column that is not computed</source>
        <translation>表至少需要一个非计算列</translation>
    </message>
    <message>
        <source>the table has more than the limit of %1 columns</source>
        <translation>表的列数超过了 %1 列的上限</translation>
    </message>
    <message>
        <source>the hint OPTIONS takes pairs, as in OPTIONS(&apos;format&apos; = &apos;csv&apos;)</source>
        <translation>提示 OPTIONS 需要键值对，例如 OPTIONS(&apos;format&apos; = &apos;csv&apos;)</translation>
    </message>
    <message>
        <source>the option &apos;%1&apos; is given twice</source>
        <translation>选项 &apos;%1&apos; 给出了两次</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be BOOLEAN, INT, BIGINT, DECIMAL(p, s), DOUBLE, DATE, TIME, TIMESTAMP or STRING, not &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 必须是 BOOLEAN、INT、BIGINT、DECIMAL(p, s)、DOUBLE、DATE、TIME、TIMESTAMP 或 STRING，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>the columns of &apos;%1&apos; have changed on disk since it was opened; plan the query again</source>
        <translation>&apos;%1&apos; 打开之后，其列已在磁盘上发生变化；请重新规划查询</translation>
    </message>
    <message>
        <source>in U&amp;&apos;…&apos;, a backslash needs the four hexadecimal digits of a character</source>
        <translation>在 U&amp;&apos;…&apos; 中，反斜杠后需要表示一个字符的四位十六进制数</translation>
    </message>
    <message>
        <source>this comment is never closed; expected */</source>
        <translation>此注释没有闭合；应有 */</translation>
    </message>
    <message>
        <source>${%1} has no value; give it one with --define %1=VALUE</source>
        <translation>${%1} 没有值；请用 --define %1=VALUE 指定</translation>
    </message>
    <message>
        <source>this is not UTF-8 text; save the script as UTF-8</source>
        <translation>这不是 UTF-8 文本；请将脚本保存为 UTF-8</translation>
    </message>
    <message>
        <source>this string is never closed; expected %1</source>
        <translation>此字符串没有闭合；应有 %1</translation>
    </message>
    <message>
        <source>this name is never closed; expected %1</source>
        <translation>此名称没有闭合；应有 %1</translation>
    </message>
    <message>
        <source>this number is out of the range of DOUBLE</source>
        <translation>此数字超出了 DOUBLE 的范围</translation>
    </message>
    <message>
        <source>this number has more than the %1 digits of a DECIMAL</source>
        <translation>此数字超过了 DECIMAL 的 %1 位</translation>
    </message>
    <message>
        <source>%1 is not a valid literal; expected one like %2</source>
        <translation>%1 不是有效的字面量；应形如 %2</translation>
    </message>
    <message>
        <source>an interval cannot go from %1 to %2</source>
        <translation>时间间隔不能从 %1 到 %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a valid INTERVAL %2</source>
        <translation>&apos;%1&apos; 不是有效的 INTERVAL %2</translation>
    </message>
    <message>
        <source>a function&apos;s name</source>
        <translation>函数名</translation>
    </message>
    <message>
        <source>a view</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>a table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>a view&apos;s name</source>
        <translation>视图名</translation>
    </message>
    <message>
        <source>a query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>a table&apos;s name</source>
        <translation>表名</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;)&apos;</source>
        <translation>&apos;,&apos; 或 &apos;)&apos;</translation>
    </message>
    <message>
        <source>a %1 constraint</source>
        <translation>%1 约束</translation>
    </message>
    <message>
        <source>a table can have only one WATERMARK</source>
        <translation>一个表只能有一个 WATERMARK</translation>
    </message>
    <message>
        <source>a column&apos;s name</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>%1 on a column</source>
        <translation>列上的 %1</translation>
    </message>
    <message>
        <source>a table can have only one PRIMARY KEY</source>
        <translation>一个表只能有一个 PRIMARY KEY</translation>
    </message>
    <message>
        <source>INCLUDING, EXCLUDING or OVERWRITING</source>
        <translation>INCLUDING、EXCLUDING 或 OVERWRITING</translation>
    </message>
    <message>
        <source>ALL, CONSTRAINTS, GENERATED, METADATA, OPTIONS, PARTITIONS or WATERMARKS</source>
        <translation>ALL、CONSTRAINTS、GENERATED、METADATA、OPTIONS、PARTITIONS 或 WATERMARKS</translation>
    </message>
    <message>
        <source>NULL, TRUE, FALSE or DISTINCT FROM</source>
        <translation>NULL、TRUE、FALSE 或 DISTINCT FROM</translation>
    </message>
    <message>
        <source>IN, BETWEEN, LIKE or SIMILAR TO</source>
        <translation>IN、BETWEEN、LIKE 或 SIMILAR TO</translation>
    </message>
    <message>
        <source>a field&apos;s name</source>
        <translation>字段名</translation>
    </message>
    <message>
        <source>ON or USING with the join&apos;s condition</source>
        <translation>带连接条件的 ON 或 USING</translation>
    </message>
    <message>
        <source>expected parentheses around VALUES in FROM</source>
        <translation>FROM 中的 VALUES 应放在括号内</translation>
    </message>
    <message>
        <source>the table function %1</source>
        <translation>表函数 %1</translation>
    </message>
    <message>
        <source>a hint&apos;s argument</source>
        <translation>提示的参数</translation>
    </message>
    <message>
        <source>a hint&apos;s name</source>
        <translation>提示名</translation>
    </message>
    <message>
        <source>an expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>a unit such as DAY</source>
        <translation>单位（如 DAY）</translation>
    </message>
    <message>
        <source>a named argument</source>
        <translation>命名参数</translation>
    </message>
    <message>
        <source>a window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>planning this query would pass the limit of %1 rule firings: each SELECT and each WHERE takes at least one</source>
        <translation>规划此查询将超过 %1 次规则触发的上限：每个 SELECT 和每个 WHERE 至少需要一次</translation>
    </message>
    <message>
        <source>FIRST or NEXT</source>
        <translation>FIRST 或 NEXT</translation>
    </message>
    <message>
        <source>FIRST or LAST</source>
        <translation>FIRST 或 LAST</translation>
    </message>
    <message>
        <source>%1 in a window</source>
        <translation>窗口中的 %1</translation>
    </message>
    <message>
        <source>PRECEDING or FOLLOWING</source>
        <translation>PRECEDING 或 FOLLOWING</translation>
    </message>
    <message>
        <source>the statement %1</source>
        <translation>%1 语句</translation>
    </message>
    <message>
        <source>a statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>INSERT, or the END of the statement set</source>
        <translation>INSERT 或语句集的 END</translation>
    </message>
    <message>
        <source>a setting such as &apos;key&apos; = &apos;value&apos;</source>
        <translation>设置（如 &apos;key&apos; = &apos;value&apos;）</translation>
    </message>
    <message>
        <source>a catalog</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>a database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>ANALYZE TABLE for a PARTITION</source>
        <translation>针对 PARTITION 的 ANALYZE TABLE</translation>
    </message>
    <message>
        <source>what to %1</source>
        <translation>%1 的对象</translation>
    </message>
    <message>
        <source>%1 %2 is not supported%3</source>
        <translation>不支持 %1 %2%3</translation>
    </message>
    <message>
        <source>the end of the statement</source>
        <translation>语句的结尾</translation>
    </message>
    <message>
        <source>the end of the type</source>
        <translation>类型的结尾</translation>
    </message>
    <message>
        <source>a type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>a key and a value</source>
        <translation>一个键和一个值</translation>
    </message>
    <message>
        <source>one element</source>
        <translation>一个元素</translation>
    </message>
    <message>
        <source>the precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>the scale</source>
        <translation>小数位数</translation>
    </message>
    <message>
        <source>the length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>%1 must be between %2 and %3</source>
        <translation>%1必须在 %2 到 %3 之间</translation>
    </message>
    <message>
        <source>the end of the expression</source>
        <translation>表达式的结尾</translation>
    </message>
    <message>
        <source>a name after AS</source>
        <translation>AS 之后的名称</translation>
    </message>
    <message>
        <source>a string in single quotes</source>
        <translation>单引号括起的字符串</translation>
    </message>
    <message>
        <source>a whole number that fits a BIGINT</source>
        <translation>BIGINT 范围内的整数</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>the end of the text</source>
        <translation>文本的结尾</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>其他内容</translation>
    </message>
    <message>
        <source>the string &apos;%1&apos;</source>
        <translation>字符串 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos;</source>
        <translation>&apos;%1&apos;</translation>
    </message>
    <message>
        <source>expected %1, but found %2%3</source>
        <translation>应为 %1，却遇到 %2%3</translation>
    </message>
    <message>
        <source>%1 is not supported</source>
        <translation>不支持 %1</translation>
    </message>
    <message>
        <source>the SQL is nested more deeply than the limit of %1 levels</source>
        <translation>SQL 的嵌套超过了 %1 层的上限</translation>
    </message>
    <message>
        <source>mixing INSERT INTO and INSERT OVERWRITE in a statement set</source>
        <translation>在语句集中混用 INSERT INTO 和 INSERT OVERWRITE</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a view; use DROP VIEW</source>
        <translation>&apos;%1&apos; 是视图；请使用 DROP VIEW</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a table; use DROP TABLE</source>
        <translation>&apos;%1&apos; 是表；请使用 DROP TABLE</translation>
    </message>
    <message>
        <source>expected USE CATALOG catalog, USE database or USE catalog.database</source>
        <translation>应为 USE CATALOG catalog、USE database 或 USE catalog.database</translation>
    </message>
    <message>
        <source>a view named &apos;%1&apos; already exists</source>
        <translation>已存在名为 &apos;%1&apos; 的视图</translation>
    </message>
    <message>
        <source>a table named &apos;%1&apos; already exists</source>
        <translation>已存在名为 &apos;%1&apos; 的表</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 MB for a script</source>
        <translation>%1 超过了脚本 %2 MB 的上限</translation>
    </message>
    <message>
        <source>%1 needs a table, but &apos;%2&apos; is a view</source>
        <translation>%1 需要表，但 &apos;%2&apos; 是视图</translation>
    </message>
    <message>
        <source>&apos;%1&apos; changed while it was read; try again once it is written</source>
        <translation>&apos;%1&apos; 在读取期间发生了变化；请等它写完后重试</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a text file</source>
        <translation>&apos;%1&apos; 不是文本文件</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is empty: it needs at least a line of column names</source>
        <translation>&apos;%1&apos; 是空的：至少需要一行列名</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has more than the limit of %2 columns</source>
        <translation>&apos;%1&apos; 的列数超过了 %2 列的上限</translation>
    </message>
    <message>
        <source>&apos;csv.quote-character&apos; and &apos;csv.disable-quote-character&apos; cannot both be given</source>
        <translation>不能同时给出 &apos;csv.quote-character&apos; 和 &apos;csv.disable-quote-character&apos;</translation>
    </message>
    <message>
        <source>%1: a quote is never closed; if quotes are plain text here, set &apos;csv.disable-quote-character&apos; = &apos;true&apos;</source>
        <translation>%1：引号没有闭合；如果这里的引号只是普通文本，请设置 &apos;csv.disable-quote-character&apos; = &apos;true&apos;</translation>
    </message>
    <message>
        <source>&apos;csv.allow-comments&apos; = &apos;true&apos; passes over lines that begin with #</source>
        <translation>&apos;csv.allow-comments&apos; = &apos;true&apos; 可跳过以 # 开头的行</translation>
    </message>
    <message>
        <source>if a backslash escapes quotes here, set &apos;csv.escape-character&apos; = &apos;\&apos;</source>
        <translation>如果这里用反斜杠转义引号，请设置 &apos;csv.escape-character&apos; = &apos;\&apos;</translation>
    </message>
    <message>
        <source>&apos;csv.field-delimiter&apos; names the separator</source>
        <translation>可用 &apos;csv.field-delimiter&apos; 指定分隔符</translation>
    </message>
    <message>
        <source>if it is a title, &apos;csv.skip-lines&apos; passes over it</source>
        <translation>如果这是标题，可用 &apos;csv.skip-lines&apos; 跳过它</translation>
    </message>
    <message>
        <source>&apos;csv.ignore-parse-errors&apos; = &apos;true&apos; reads the file all the same</source>
        <translation>&apos;csv.ignore-parse-errors&apos; = &apos;true&apos; 可照样读取该文件</translation>
    </message>
    <message>
        <source>%1: the row has %2, but the table has %3; %4</source>
        <translation>%1：该行有 %2，但表有 %3；%4</translation>
    </message>
    <message>
        <source>1 field</source>
        <translation>1 个字段</translation>
    </message>
    <message>
        <source>%1 fields</source>
        <translation>%1 个字段</translation>
    </message>
    <message>
        <source>export it as CSV or JSON Lines</source>
        <translation>请将它导出为 CSV 或 JSON Lines</translation>
    </message>
    <message>
        <source>an ORC file</source>
        <translation>ORC 文件</translation>
    </message>
    <message>
        <source>an Avro file</source>
        <translation>Avro 文件</translation>
    </message>
    <message>
        <source>an Arrow file</source>
        <translation>Arrow 文件</translation>
    </message>
    <message>
        <source>a web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>save the table in it as CSV</source>
        <translation>请将其中的表格保存为 CSV</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>a tar archive</source>
        <translation>tar 归档</translation>
    </message>
    <message>
        <source>unpack it</source>
        <translation>请将它解压</translation>
    </message>
    <message>
        <source>a gzip archive under another name</source>
        <translation>改了名的 gzip 压缩包</translation>
    </message>
    <message>
        <source>end its name with .gz</source>
        <translation>请让文件名以 .gz 结尾</translation>
    </message>
    <message>
        <source>a Zstandard archive under another name</source>
        <translation>改了名的 Zstandard 压缩包</translation>
    </message>
    <message>
        <source>end its name with .zst</source>
        <translation>请让文件名以 .zst 结尾</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2, which planstep does not read: %3</source>
        <translation>&apos;%1&apos; 是 %2，planstep 无法读取：%3</translation>
    </message>
    <message>
        <source>the option &apos;format&apos; must be %1, not &apos;%2&apos;</source>
        <translation>选项 &apos;format&apos; 必须是 %1，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a regular file, and a table is read more than once</source>
        <translation>&apos;%1&apos; 不是普通文件，而表需要多次读取</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a compressed SQLite database: unpack it</source>
        <translation>&apos;%1&apos; 是压缩过的 SQLite 数据库：请将它解压</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; asks for the metadata &apos;%2&apos;, but a file has only %3</source>
        <translation>列 &apos;%1&apos; 需要元数据 &apos;%2&apos;，但文件只有 %3</translation>
    </message>
    <message>
        <source>the option &apos;%1&apos; takes too long to match</source>
        <translation>选项 &apos;%1&apos; 的匹配耗时过长</translation>
    </message>
    <message>
        <source>the option &apos;%1&apos; is not a valid regular expression</source>
        <translation>选项 &apos;%1&apos; 不是有效的正则表达式</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not UTF-8, and its encoding cannot be told; name it with the option &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 不是 UTF-8，且无法判断其编码；请用选项 &apos;%2&apos; 指定</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a text file, or is UTF-16 without a byte order mark; the option &apos;%2&apos; = &apos;UTF-16LE&apos; or &apos;UTF-16BE&apos; reads that</source>
        <translation>&apos;%1&apos; 不是文本文件，或是没有字节顺序标记的 UTF-16；后者可用选项 &apos;%2&apos; = &apos;UTF-16LE&apos; 或 &apos;UTF-16BE&apos; 读取</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has more different keys than the limit of %2 columns</source>
        <translation>&apos;%1&apos; 中不同的键超过了 %2 列的上限</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is empty: it needs an object with a key, to name a column</source>
        <translation>&apos;%1&apos; 是空的：至少需要一个带键的对象来命名列</translation>
    </message>
    <message>
        <source>&apos;%1&apos; would have %2 columns that are over 99% NULL; declare a table with the keys that you need</source>
        <translation>&apos;%1&apos; 将有 %2 列的 NULL 超过 99%；请用所需的键声明一个表</translation>
    </message>
    <message>
        <source>&apos;json.fail-on-missing-field&apos; and &apos;json.ignore-parse-errors&apos; cannot both be true</source>
        <translation>&apos;json.fail-on-missing-field&apos; 和 &apos;json.ignore-parse-errors&apos; 不能同时为 true</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not start with an object that has an array under the &apos;json.rows-key&apos;, &apos;%2&apos;</source>
        <translation>&apos;%1&apos; 的开头不是在 &apos;json.rows-key&apos;（&apos;%2&apos;）下含有数组的对象</translation>
    </message>
    <message>
        <source>%1: %2%3</source>
        <translation>%1：%2%3</translation>
    </message>
    <message>
        <source> (the row begins at line %1)</source>
        <translation>（该行数据始于第 %1 行）</translation>
    </message>
    <message>
        <source>%1: an object has the key &apos;%2&apos; twice; with &apos;json.ignore-parse-errors&apos; the last counts</source>
        <translation>%1：对象中的键 &apos;%2&apos; 出现了两次；设置 &apos;json.ignore-parse-errors&apos; 后以最后一个为准</translation>
    </message>
    <message>
        <source>a row, which is a JSON object in { }</source>
        <translation>一行数据（即 { } 中的 JSON 对象）</translation>
    </message>
    <message>
        <source>an object has more than the limit of %1 columns</source>
        <translation>对象的列数超过了 %1 列的上限</translation>
    </message>
    <message>
        <source>the end of the file after the array of rows</source>
        <translation>行数组之后的文件结尾</translation>
    </message>
    <message>
        <source>%1: the object has no key &apos;%2&apos;, and &apos;json.fail-on-missing-field&apos; is set</source>
        <translation>%1：对象没有键 &apos;%2&apos;，而 &apos;json.fail-on-missing-field&apos; 已设置</translation>
    </message>
    <message>
        <source>a key in double quotes</source>
        <translation>双引号括起的键</translation>
    </message>
    <message>
        <source>&apos;:&apos;</source>
        <translation>&apos;:&apos;</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;}&apos;</source>
        <translation>&apos;,&apos; 或 &apos;}&apos;</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;]&apos;</source>
        <translation>&apos;,&apos; 或 &apos;]&apos;</translation>
    </message>
    <message>
        <source>expected %1, but nothing follows; is the text cut off?</source>
        <translation>应为 %1，但后面没有内容；文本是否被截断了？</translation>
    </message>
    <message>
        <source>expected %1, but found &apos;%2&apos;%3</source>
        <translation>应为 %1，却遇到 &apos;%2&apos;%3</translation>
    </message>
    <message>
        <source>; JSON has no comments</source>
        <translation>；JSON 没有注释</translation>
    </message>
    <message>
        <source>a string is not closed on its line</source>
        <translation>字符串没有在所在行闭合</translation>
    </message>
    <message>
        <source>a backslash in a string starts no escape; write \\ for a backslash</source>
        <translation>字符串中的反斜杠不构成转义；反斜杠请写作 \\</translation>
    </message>
    <message>
        <source>a value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>a value is nested deeper than the limit of %1 levels</source>
        <translation>值的嵌套超过了 %1 层的上限</translation>
    </message>
    <message>
        <source>one ASCII character, which may be written as &apos;\t&apos; or &apos;\u0001&apos;</source>
        <translation>一个 ASCII 字符（可写作 &apos;\t&apos; 或 &apos;\u0001&apos;）</translation>
    </message>
    <message>
        <source>a count</source>
        <translation>非负整数</translation>
    </message>
    <message>
        <source>unknown option &apos;%1&apos;%2</source>
        <translation>未知的选项 &apos;%1&apos;%2</translation>
    </message>
    <message>
        <source>the option &apos;%1&apos; must be %2, not &apos;%3&apos;</source>
        <translation>选项 &apos;%1&apos; 必须是 %2，而不是 &apos;%3&apos;</translation>
    </message>
    <message>
        <source>the folder &apos;%1&apos; does not name a value of the partition key %2, which is %3%4</source>
        <translation>文件夹 &apos;%1&apos; 的名称不是分区键 %2 的值，该键的类型是 %3%4</translation>
    </message>
    <message>
        <source>the table is PARTITIONED BY %1, but &apos;%2&apos; lies in no folder named %1=VALUE</source>
        <translation>该表是 PARTITIONED BY %1，但 &apos;%2&apos; 不在任何名为 %1=VALUE 的文件夹中</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; can be planned but not run: %2</source>
        <translation>表 &apos;%1&apos; 可以规划，但不能运行：%2</translation>
    </message>
    <message>
        <source>a table of the connector &apos;%1&apos; needs the option &apos;path&apos;</source>
        <translation>使用连接器 &apos;%1&apos; 的表需要选项 &apos;path&apos;</translation>
    </message>
    <message>
        <source>planstep does not read the format &apos;%1&apos;</source>
        <translation>planstep 不读取格式 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>there is no file &apos;%1&apos; on this machine</source>
        <translation>本机没有文件 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>cannot read the SQLite database &apos;%1&apos;: %2</source>
        <translation>无法读取 SQLite 数据库 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>the disk is full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>%1 was left out: %2</source>
        <translation>已略过 %1：%2</translation>
    </message>
    <message>
        <source>the SQLite database &apos;%1&apos; has no table</source>
        <translation>SQLite 数据库 &apos;%1&apos; 中没有表</translation>
    </message>
    <message>
        <source>the SQLite database &apos;%1&apos; has no table named &apos;%2&apos;</source>
        <translation>SQLite 数据库 &apos;%1&apos; 中没有名为 &apos;%2&apos; 的表</translation>
    </message>
    <message>
        <source>the SQLite database &apos;%1&apos; is damaged: it ends in the middle of a page</source>
        <translation>SQLite 数据库 &apos;%1&apos; 已损坏：它在一页的中间结束</translation>
    </message>
    <message>
        <source>the view %1 compares text by the collation %2, which only the application that made the database has; query its tables instead</source>
        <translation>视图 %1 按排序规则 %2 比较文本，而只有创建该数据库的应用才有此规则；请改为查询它的表</translation>
    </message>
    <message>
        <source>column %1 of the SQLite table %2 has a NULL, but is declared NOT NULL</source>
        <translation>SQLite 表 %2 的列 %1 含有 NULL，却声明为 NOT NULL</translation>
    </message>
    <message>
        <source>&apos;%1&apos; in column %2 of the SQLite table %3 is not a value of type %4%5</source>
        <translation>SQLite 表 %3 的列 %2 中的 &apos;%1&apos; 不是 %4 类型的值%5</translation>
    </message>
    <message>
        <source>; declare more digits after the point, or DOUBLE, and round with CAST</source>
        <translation>；请声明更多小数位或 DOUBLE，再用 CAST 舍入</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is not a value of column %3&apos;s type, %4%5</source>
        <translation>%1：&apos;%2&apos; 不是列 %3 的类型 %4 的值%5</translation>
    </message>
    <message>
        <source>%1: column %2 has no value, but is declared NOT NULL</source>
        <translation>%1：列 %2 没有值，却声明为 NOT NULL</translation>
    </message>
    <message>
        <source>; &apos;%1date-order&apos; = &apos;dmy&apos; or &apos;mdy&apos; says whether the day or the month comes first</source>
        <translation>；可用 &apos;%1date-order&apos; = &apos;dmy&apos; 或 &apos;mdy&apos; 指明日在前还是月在前</translation>
    </message>
    <message>
        <source>; &apos;csv.decimal-separator&apos; = &apos;.&apos; or &apos;,&apos; says how numbers are written</source>
        <translation>；可用 &apos;csv.decimal-separator&apos; = &apos;.&apos; 或 &apos;,&apos; 指明数字的写法</translation>
    </message>
    <message>
        <source>; &apos;%1lenient&apos; = &apos;true&apos; reads it as NULL</source>
        <translation>；&apos;%1lenient&apos; = &apos;true&apos; 可将它读作 NULL</translation>
    </message>
    <message>
        <source>cannot read &apos;%1&apos;: %2</source>
        <translation>无法读取 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>unknown encoding &apos;%1&apos;; try UTF-8, UTF-16LE, GBK or WINDOWS-1252</source>
        <translation>未知的编码 &apos;%1&apos;；请尝试 UTF-8、UTF-16LE、GBK 或 WINDOWS-1252</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not valid %2 text near byte %3%4</source>
        <translation>&apos;%1&apos; 在第 %3 字节附近不是有效的 %2 文本%4</translation>
    </message>
    <message>
        <source>; name its encoding with the option &apos;%1encoding&apos;</source>
        <translation>；请用选项 &apos;%1encoding&apos; 指定其编码</translation>
    </message>
    <message>
        <source>%1: the text is not UTF-8; name its encoding with the option &apos;%2encoding&apos;</source>
        <translation>%1：文本不是 UTF-8；请用选项 &apos;%2encoding&apos; 指定其编码</translation>
    </message>
    <message>
        <source>&apos;%1&apos;, line %2: a record is longer than the limit of %3 MB; is a quote left open?</source>
        <translation>&apos;%1&apos; 第 %2 行：一条记录超过了 %3 MB 的上限；是否有引号没有闭合？</translation>
    </message>
    <message>
        <source>&apos;%1&apos;, line %2</source>
        <translation>&apos;%1&apos; 第 %2 行</translation>
    </message>
    <message>
        <source>cannot unpack &apos;%1&apos;: %2</source>
        <translation>无法解压 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>it is cut off</source>
        <translation>它被截断了</translation>
    </message>
    <message>
        <source>&apos;%1&apos; unpacks to more than the %2 MB of memory that a table may take on this machine</source>
        <translation>&apos;%1&apos; 解压后超过了本机上一个表可占用的 %2 MB 内存</translation>
    </message>
    <message>
        <source>1 column</source>
        <translation>1 列</translation>
    </message>
    <message>
        <source>%1 columns</source>
        <translation>%1 列</translation>
    </message>
    <message>
        <source>%1 or &apos;%2&apos;</source>
        <translation>%1 或 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>overflow: a sum is out of range for %1%2</source>
        <translation>溢出：总和超出了 %1 的范围%2</translation>
    </message>
    <message>
        <source>; cast the argument to a wider type</source>
        <translation>；请将参数转换为范围更大的类型</translation>
    </message>
    <message>
        <source>overflow: the squares of a variance are out of range; cast the argument to DOUBLE</source>
        <translation>溢出：方差中的平方超出范围；请将参数转换为 DOUBLE</translation>
    </message>
    <message>
        <source>a subquery that stands for a single value returned more than one row</source>
        <translation>代表单个值的子查询返回了不止一行</translation>
    </message>
    <message>
        <source>a cast from %1 to %2 cannot be run</source>
        <translation>从 %1 到 %2 的转换不能运行</translation>
    </message>
    <message>
        <source>cannot cast %1 to %2%3</source>
        <translation>无法将 %1 转换为 %2%3</translation>
    </message>
    <message>
        <source>: it would overflow</source>
        <translation>：会溢出</translation>
    </message>
    <message>
        <source>%1 can be planned, but not run</source>
        <translation>%1 可以规划，但不能运行</translation>
    </message>
    <message>
        <source>values of type %1 can be planned, but not run</source>
        <translation>%1 类型的值可以规划，但不能运行</translation>
    </message>
    <message>
        <source>division by zero</source>
        <translation>除以零</translation>
    </message>
    <message>
        <source>%1 overflow</source>
        <translation>%1 溢出</translation>
    </message>
    <message>
        <source>an escape of more than one character</source>
        <translation>转义符不止一个字符</translation>
    </message>
    <message>
        <source>an escape at the end of the pattern</source>
        <translation>转义符位于模式末尾</translation>
    </message>
    <message>
        <source>a bound outside 1 to 2147483647</source>
        <translation>上界不在 1 到 2147483647 之间</translation>
    </message>
    <message>
        <source>a result of more than 64 MB</source>
        <translation>结果超过 64 MB</translation>
    </message>
    <message>
        <source>a precision other than 0 or 3</source>
        <translation>精度不是 0 或 3</translation>
    </message>
    <message>
        <source>the unsupported format letter %1</source>
        <translation>不支持格式字母 %1</translation>
    </message>
    <message>
        <source>%1 has no unit %2 for values of type %3</source>
        <translation>对于 %3 类型的值，%1 没有单位 %2</translation>
    </message>
    <message>
        <source>a bad regular expression (%1)</source>
        <translation>正则表达式有误（%1）</translation>
    </message>
    <message>
        <source>it ends too early</source>
        <translation>过早结束</translation>
    </message>
    <message>
        <source>a %1 is missing</source>
        <translation>缺少 %1</translation>
    </message>
    <message>
        <source>nothing to repeat</source>
        <translation>没有可重复的内容</translation>
    </message>
    <message>
        <source>a { that starts no count needs a backslash</source>
        <translation>不表示次数的 { 需要反斜杠</translation>
    </message>
    <message>
        <source>an unknown flag</source>
        <translation>未知的标志</translation>
    </message>
    <message>
        <source>a ) closes nothing</source>
        <translation>) 没有对应的左括号</translation>
    </message>
    <message>
        <source>an unknown escape</source>
        <translation>未知的转义</translation>
    </message>
    <message>
        <source>a bad character code</source>
        <translation>字符编码有误</translation>
    </message>
    <message>
        <source>an unknown property of characters</source>
        <translation>未知的字符属性</translation>
    </message>
    <message>
        <source>brackets nested too deeply</source>
        <translation>方括号嵌套过深</translation>
    </message>
    <message>
        <source>a bad range of characters</source>
        <translation>字符范围有误</translation>
    </message>
    <message>
        <source>a regular expression that tries too many ways to match, as nested repetitions do</source>
        <translation>正则表达式尝试的匹配方式过多，嵌套的重复就会如此</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 出错：%1</translation>
    </message>
    <message>
        <source>a subquery that stands for one value returned more than one row</source>
        <translation>代表一个值的子查询返回了不止一行</translation>
    </message>
    <message>
        <source>SOME and ALL compare one value, not a row of values</source>
        <translation>SOME 和 ALL 比较的是一个值，而不是一行值</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; can be planned but not run: planstep cannot read rows through the &apos;%2&apos; connector%3</source>
        <translation>表 &apos;%1&apos; 可以规划，但不能运行：planstep 无法通过 &apos;%2&apos; 连接器%3读取行</translation>
    </message>
    <message>
        <source> in this format</source>
        <translation>以此格式</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; of table &apos;%2&apos; has the type %3, which can be planned but not run</source>
        <translation>表 &apos;%2&apos; 的列 &apos;%1&apos; 是 %3 类型，可以规划，但不能运行</translation>
    </message>
    <message>
        <source>an operator cannot hold more than 4 billion rows in memory; lower &apos;planstep.memory-limit&apos;</source>
        <translation>一个算子不能在内存中保存超过 40 亿行；请调低 &apos;planstep.memory-limit&apos;</translation>
    </message>
    <message>
        <source>the query needs more memory than &apos;planstep.memory-limit&apos; allows, and cannot spill rows to %1: %2</source>
        <translation>查询所需的内存超过了 &apos;planstep.memory-limit&apos;，且无法将行溢写到 %1：%2</translation>
    </message>
    <message>
        <source>the temporary folder</source>
        <translation>临时文件夹</translation>
    </message>
    <message>
        <source>the distance of a RANGE frame is out of range for %1</source>
        <translation>RANGE 窗口帧的距离超出了 %1 的范围</translation>
    </message>
    <message>
        <source>a RANGE frame with a distance needs a number, date or time to order by, not %1</source>
        <translation>带距离的 RANGE 窗口帧需要按数字、日期或时间排序，而不是 %1</translation>
    </message>
    <message>
        <source>NTILE needs a positive number of tiles</source>
        <translation>NTILE 的桶数必须为正数</translation>
    </message>
    <message>
        <source>cannot write &apos;%1&apos;: the table %2 is read from it; choose another name</source>
        <translation>无法写入 &apos;%1&apos;：表 %2 是从它读取的；请另选名称</translation>
    </message>
    <message>
        <source>; there are: %1</source>
        <translation>；可用的有：%1</translation>
    </message>
    <message>
        <source>unknown %1 &apos;%2&apos;%3</source>
        <translation>未知的%1 &apos;%2&apos;%3</translation>
    </message>
    <message>
        <source>the option &apos;%1&apos; needs a value</source>
        <translation>选项 &apos;%1&apos; 需要一个值</translation>
    </message>
    <message>
        <source>&apos;hit&apos; takes a whole number from 1, not &apos;%1&apos;</source>
        <translation>&apos;hit&apos; 需要从 1 起的整数，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>nothing can follow &apos;%1&apos; here, but &apos;%2&apos; does</source>
        <translation>此处 &apos;%1&apos; 之后不能有内容，却跟着 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; needs a rule, as in %1/FlinkFilterIntoJoinRule</source>
        <translation>&apos;%1&apos; 需要一条规则，例如 %1/FlinkFilterIntoJoinRule</translation>
    </message>
    <message>
        <source>kind of prediction</source>
        <translation>预测类型</translation>
    </message>
    <message>
        <source>to compare with the query before this one, write predict/rows?against=previous</source>
        <translation>要与上一个查询比较，请写 predict/rows?against=previous</translation>
    </message>
    <message>
        <source>&apos;sample&apos; needs one name, as in sample/shop</source>
        <translation>&apos;sample&apos; 需要一个名称，例如 sample/shop</translation>
    </message>
    <message>
        <source>kind of link</source>
        <translation>链接类型</translation>
    </message>
    <message>
        <source>a lesson needs a query, in a block that starts with ```sql</source>
        <translation>课程需要一个查询，写在以 ```sql 开头的代码块中</translation>
    </message>
    <message>
        <source>a lesson starts with its title, as in: # Reading a plan</source>
        <translation>课程以标题开头，例如：# 读懂计划</translation>
    </message>
    <message>
        <source>a block of SQL starts with ```sql for a query, or with ```sql data</source>
        <translation>SQL 代码块以 ```sql（查询）或 ```sql data 开头</translation>
    </message>
    <message>
        <source>this is about the nearest query above it, and there is none yet</source>
        <translation>这里指的是上方最近的查询，但上方还没有查询</translation>
    </message>
    <message>
        <source>this kind of prediction has its own choices, and takes no list</source>
        <translation>这类预测自带选项，不接受列表</translation>
    </message>
    <message>
        <source>list the rules to choose from under the question, each as: &gt; - RULE</source>
        <translation>请在问题下方列出可选的规则，每条写作：&gt; - RULE</translation>
    </message>
    <message>
        <source>there is no previous query to compare with</source>
        <translation>没有可供比较的上一个查询</translation>
    </message>
    <message>
        <source>write the address in the link itself, as in [text](planstep:final)</source>
        <translation>请把地址直接写在链接中，例如 [文字](planstep:final)</translation>
    </message>
    <message>
        <source>a lesson&apos;s data must be a file on this machine</source>
        <translation>课程的数据必须是本机上的文件</translation>
    </message>
    <message>
        <source>a prediction stands in a quote of its own, whose lines start with &gt;</source>
        <translation>预测要单独放在一段引用中，其各行以 &gt; 开头</translation>
    </message>
    <message>
        <source>this block of code is never closed</source>
        <translation>此代码块没有闭合</translation>
    </message>
    <message>
        <source>this value of PARTITION does not fit its column</source>
        <translation>PARTITION 的这个值与其列不符</translation>
    </message>
    <message>
        <source>there are too many rows to sort here; use ORDER BY</source>
        <translation>行数太多，无法在此排序；请使用 ORDER BY</translation>
    </message>
    <message>
        <source>%1 has a row that makes no sense</source>
        <translation>%1 中有一行无法理解</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; has %2 columns, and its rows have %3</source>
        <translation>表 &apos;%1&apos; 有 %2 列，而它的行有 %3 列</translation>
    </message>
    <message>
        <source>some columns of table &apos;%1&apos; have more rows than others</source>
        <translation>表 &apos;%1&apos; 各列的行数不一致</translation>
    </message>
    <message>
        <source>column &apos;%1&apos; of table &apos;%2&apos; has a value that is no %3</source>
        <translation>表 &apos;%2&apos; 的列 &apos;%1&apos; 中有不是 %3 的值</translation>
    </message>
    <message>
        <source>cannot write in &apos;%1&apos;: %2</source>
        <translation>无法在 &apos;%1&apos; 中写入：%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a type</source>
        <translation>&apos;%1&apos; 不是类型</translation>
    </message>
    <message>
        <source>SQLite&apos;s check of its pages fails</source>
        <translation>SQLite 对其页的检查未通过</translation>
    </message>
    <message>
        <source>another planstep is saving it just now</source>
        <translation>另一个 planstep 正在保存它</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a planstep workspace, or its first bytes are damaged</source>
        <translation>&apos;%1&apos; 不是 planstep 工作区，或其开头的字节已损坏</translation>
    </message>
    <message>
        <source>the workspace &apos;%1&apos; has format version %2, and this planstep reads up to %3: open it with a newer planstep</source>
        <translation>工作区 &apos;%1&apos; 的格式版本是 %2，而此 planstep 最高只能读取 %3：请用更新的 planstep 打开</translation>
    </message>
    <message>
        <source>its contents do not fit its checksum</source>
        <translation>其内容与校验和不符</translation>
    </message>
    <message>
        <source>the workspace &apos;%1&apos; is in use, and was left as it is: %2</source>
        <translation>工作区 &apos;%1&apos; 正被占用，已保持原样：%2</translation>
    </message>
    <message>
        <source>the workspace &apos;%1&apos; is damaged, and was left as it is: %2</source>
        <translation>工作区 &apos;%1&apos; 已损坏，已保持原样：%2</translation>
    </message>
    <message>
        <source>cannot save &apos;%1&apos;: %2</source>
        <translation>无法保存 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>it is the workspace of a newer planstep; save under another name</source>
        <translation>它是更新版本的 planstep 的工作区；请另存为其他名称</translation>
    </message>
    <message>
        <source>another program is changing it; close that program, or save under another name</source>
        <translation>另一个程序正在更改它；请关闭该程序，或另存为其他名称</translation>
    </message>
    <message>
        <source>another window or program has changed it since it was opened here; save under another name, so that neither&apos;s work is lost</source>
        <translation>在此打开之后，另一个窗口或程序更改了它；请另存为其他名称，以免丢失任何一方的工作</translation>
    </message>
    <message>
        <source>an unknown operator has no estimate</source>
        <translation>未知算子没有估算值</translation>
    </message>
    <message>
        <source>a fault in planstep&apos;s optimizer: %1</source>
        <translation>planstep 优化器内部错误：%1</translation>
    </message>
    <message>
        <source>there is already a rule called &apos;%1&apos;</source>
        <translation>已有名为“%1”的规则</translation>
    </message>
    <message>
        <source>there is no phase &apos;%1&apos;</source>
        <translation>没有阶段“%1”</translation>
    </message>
    <message>
        <source>cannot apply &apos;%1&apos; to (%2); expected %3</source>
        <translation>无法将“%1”用于 (%2)；应为 %3</translation>
    </message>
    <message>
        <source>%1 broke the plan: %2</source>
        <translation>%1 破坏了计划：%2</translation>
    </message>
    <message>
        <source>planstep&apos;s engine cannot run this %1</source>
        <translation>planstep 的引擎无法运行这个 %1</translation>
    </message>
    <message>
        <source>planstep&apos;s engine cannot run this call of %1</source>
        <translation>planstep 的引擎无法运行对 %1 的这次调用</translation>
    </message>
    <message>
        <source>Step %1 was not checked: %2.</source>
        <translation>第 %1 步未检查：%2。</translation>
    </message>
    <message>
        <source>Steps %1 were not checked: %2.</source>
        <translation>第 %1 步均未检查：%2。</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; has other columns or partitions than it had when the trace was made</source>
        <translation>表“%1”的列或分区与生成跟踪时不同</translation>
    </message>
    <message>
        <source>a trace holds no rows, and those of table &apos;%1&apos; are not at hand</source>
        <translation>跟踪不含数据行，而表“%1”的数据不在手边</translation>
    </message>
    <message>
        <source>the trace is damaged: it is cut short, holds several queries, or is not valid JSON</source>
        <translation>跟踪已损坏：内容被截断、含有多个查询，或不是有效的 JSON</translation>
    </message>
    <message>
        <source>this is not a planstep trace</source>
        <translation>这不是 planstep 的跟踪</translation>
    </message>
    <message>
        <source>the trace is damaged: it has no version</source>
        <translation>跟踪已损坏：没有版本号</translation>
    </message>
    <message>
        <source>the trace has format version %1, and this planstep reads up to version %2: use a newer planstep</source>
        <translation>跟踪的格式版本为 %1，而此 planstep 最高只能读取版本 %2：请使用更新的 planstep</translation>
    </message>
    <message>
        <source>the trace is damaged: %1</source>
        <translation>跟踪已损坏：%1</translation>
    </message>
    <message>
        <source>%1 is removed, and %2 takes its place.</source>
        <translation>%1 被移除，由 %2 取而代之。</translation>
    </message>
    <message>
        <source>%1 and the %2 below it are rewritten together.</source>
        <translation>%1 与其下方的 %2 被一起改写。</translation>
    </message>
    <message>
        <source>%1 over %2 becomes %3.</source>
        <translation>%2 之上的 %1 变为 %3。</translation>
    </message>
    <message>
        <source>%1 over %2 becomes %3 over %4.</source>
        <translation>%2 之上的 %1 变为 %4 之上的 %3。</translation>
    </message>
    <message>
        <source>%1 is replaced by %2.</source>
        <translation>%1 被替换为 %2。</translation>
    </message>
    <message>
        <source>The condition of %1 becomes %2.</source>
        <translation>%1 的条件变为 %2。</translation>
    </message>
    <message>
        <source>%1 is rewritten.</source>
        <translation>%1 被改写。</translation>
    </message>
    <message>
        <source>Flink: %1</source>
        <translation>Flink：%1</translation>
    </message>
    <message>
        <source>Java ended without an answer</source>
        <translation>Java 未作回答便已退出</translation>
    </message>
    <message>
        <source>Java ended without an answer: %1</source>
        <translation>Java 未作回答便已退出：%1</translation>
    </message>
    <message>
        <source>this text has no plan as Flink&apos;s EXPLAIN prints it</source>
        <translation>这段文本中没有 Flink 的 EXPLAIN 所输出的计划</translation>
    </message>
    <message>
        <source>the script holds no query for Flink</source>
        <translation>脚本中没有可交给 Flink 的查询</translation>
    </message>
    <message>
        <source>Install Flink 1.20 or 2.2 (a distribution, or PyFlink), and name its folder that has lib/ with --flink-home, FLINK_HOME or the window&apos;s Flink settings</source>
        <translation>请安装 Flink 1.20 或 2.2（发行包或 PyFlink），并通过 --flink-home、FLINK_HOME 或窗口中的 Flink 设置指定含有 lib/ 的文件夹</translation>
    </message>
    <message>
        <source>this needs Java, and there is none in JAVA_HOME or on PATH. Install a JDK, 11 or later (on Debian: default-jdk-headless)</source>
        <translation>此操作需要 Java，但 JAVA_HOME 和 PATH 中都没有。请安装 11 或更高版本的 JDK（Debian 上为 default-jdk-headless）</translation>
    </message>
    <message>
        <source>this needs Apache Flink. %1</source>
        <translation>此操作需要 Apache Flink。%1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no lib/flink-dist-*.jar. %2</source>
        <translation>“%1”中没有 lib/flink-dist-*.jar。%2</translation>
    </message>
    <message>
        <source>Flink planned nothing for this statement</source>
        <translation>Flink 没有为这条语句生成计划</translation>
    </message>
    <message>
        <source>there is no folder to keep the probe in; set HOME or XDG_CACHE_HOME</source>
        <translation>没有可存放探针的文件夹；请设置 HOME 或 XDG_CACHE_HOME</translation>
    </message>
    <message>
        <source>cannot make &apos;%1&apos;: %2</source>
        <translation>无法创建“%1”：%2</translation>
    </message>
    <message>
        <source>the probe could not be compiled with &apos;%1&apos; for Flink %2; it needs a JDK, 11 or later, and Flink 1.20 or 2.2</source>
        <translation>无法用“%1”为 Flink %2 编译探针；它需要 11 或更高版本的 JDK，以及 Flink 1.20 或 2.2</translation>
    </message>
    <message>
        <source>this statement needs Flink&apos;s own connector for &apos;%1&apos;, which would misread it: it knows no header line, and none of planstep&apos;s options</source>
        <translation>这条语句需要用 Flink 自己的连接器读取“%1”，而它会读错：它不识别标题行，也不识别 planstep 的选项</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; is the file &apos;%2&apos;, and Flink writes only to folders</source>
        <translation>表“%1”是文件“%2”，而 Flink 只能写入文件夹</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; has options that only planstep knows, so what Flink writes would be misread</source>
        <translation>表“%1”有只有 planstep 才识别的选项，因此 Flink 写入的内容会被读错</translation>
    </message>
    <message>
        <source>there is no jar &apos;%1&apos;</source>
        <translation>没有 jar 文件“%1”</translation>
    </message>
    <message>
        <source>Flink gave &apos;%1&apos; for a value of type %2</source>
        <translation>Flink 为 %2 类型的值给出了“%1”</translation>
    </message>
    <message>
        <source>only Flink can change a table of an outside catalog</source>
        <translation>只有 Flink 才能修改外部 catalog 中的表</translation>
    </message>
    <message>
        <source>planstep plans each INSERT of a statement set by itself, and Flink all together</source>
        <translation>planstep 分别规划语句集中的每条 INSERT，而 Flink 将它们一起规划</translation>
    </message>
    <message>
        <source>Flink cannot write to &apos;%1&apos;, whose rows planstep holds; give the table a connector, such as &apos;filesystem&apos;. planstep cannot either: %2</source>
        <translation>Flink 无法写入“%1”，因为其数据由 planstep 保存；请为该表指定连接器，例如 &apos;filesystem&apos;。planstep 也无法写入：%2</translation>
    </message>
    <message>
        <source>the rule starts from %1, and met no node like this one in %2</source>
        <translation>该规则从 %1 开始匹配，在 %2 中没有遇到这样的节点</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is longer than the limit for a lesson, %2 MB</source>
        <translation>“%1”超过了课程的大小上限 %2 MB</translation>
    </message>
    <message>
        <source>a block of ```sql holds one query, and this one has %1; tables go in ```sql data</source>
        <translation>一个 ```sql 代码块只能有一个查询，而这个有 %1 个；表应放在 ```sql data 中</translation>
    </message>
    <message>
        <source>cannot open %1: %2</source>
        <translation>无法打开 %1：%2</translation>
    </message>
    <message>
        <source>unknown rule &apos;%1&apos;%2</source>
        <translation>未知规则“%1”%2</translation>
    </message>
    <message>
        <source>column %1 of table %2 is NOT NULL, and a row has NULL there</source>
        <translation>表 %2 的列 %1 为 NOT NULL，但有一行在该列为 NULL</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is longer than the limit for a script, %2 MB</source>
        <translation>“%1”超过了脚本的大小上限 %2 MB</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; cannot be analyzed: planstep does not reach the rows of the connector &apos;%2&apos;</source>
        <translation>无法分析表“%1”：planstep 读取不到连接器“%2”的数据</translation>
    </message>
    <message>
        <source>Flink&apos;s execution plan is recorded as text only</source>
        <translation>Flink 的执行计划只以文本形式记录</translation>
    </message>
    <message>
        <source>the plan reads an outer row, and does not say which node provides it</source>
        <translation>计划读取了外层行，却没有说明由哪个节点提供</translation>
    </message>
    <message>
        <source>planstep&apos;s engine cannot run this plan: %1</source>
        <translation>planstep 的引擎无法运行此计划：%1</translation>
    </message>
    <message>
        <source>Step %1 (%2) changes some rows, but the final plan had the right ones each time.</source>
        <translation>第 %1 步（%2）改变了一些行，但最终计划每次得到的行都是正确的。</translation>
    </message>
    <message>
        <source>%1 is switched off, so nothing would turn a MultiJoin back into joins</source>
        <translation>%1 已关闭，因此没有规则能把 MultiJoin 变回连接</translation>
    </message>
    <message>
        <source>%1 needs a date, a time or an interval, but this is %2; use CAST</source>
        <translation>%1 需要日期、时间或时间间隔，但这里是 %2；请使用 CAST</translation>
    </message>
    <message>
        <source>these rules keep making the plan larger</source>
        <translation>这些规则不断使计划变大</translation>
    </message>
    <message>
        <source>a pattern has no operator &apos;%1&apos;; there are %2</source>
        <translation>模式中没有算子“%1”；可用的有 %2</translation>
    </message>
    <message>
        <source>the pattern lacks a closing parenthesis</source>
        <translation>模式缺少右括号</translation>
    </message>
    <message>
        <source>a pattern has at most %1 characters</source>
        <translation>模式最多 %1 个字符</translation>
    </message>
    <message>
        <source>the pattern goes on after its end, with &apos;%1&apos;</source>
        <translation>模式结束后还有“%1”</translation>
    </message>
    <message>
        <source>it fails here, on line %1: %2</source>
        <translation>它在此处第 %1 行出错：%2</translation>
    </message>
    <message>
        <source>the phase %1 has no rule &apos;%2&apos; to go before</source>
        <translation>阶段 %1 中没有规则“%2”，无法排在它之前</translation>
    </message>
    <message>
        <source>the %1 reads column $%2, and its input has %3</source>
        <translation>%1 读取列 $%2，而它的输入只有 %3</translation>
    </message>
    <message>
        <source>the %1 takes column $%2 for %3, but in its input that is %4, of type %5</source>
        <translation>%1 把列 $%2 当作 %3，但在输入中该列是 %4，类型为 %5</translation>
    </message>
    <message>
        <source>the %1 needs &apos;%2&apos;</source>
        <translation>%1 需要“%2”</translation>
    </message>
    <message>
        <source>%1 needs a condition, and this is %2</source>
        <translation>%1 需要条件，而这里是 %2</translation>
    </message>
    <message>
        <source>a window function cannot stand in a condition</source>
        <translation>窗口函数不能出现在条件中</translation>
    </message>
    <message>
        <source>a keyword cannot be a column</source>
        <translation>关键字不能作为列</translation>
    </message>
    <message>
        <source>the keys of an Aggregate must ascend</source>
        <translation>Aggregate 的键必须按升序排列</translation>
    </message>
    <message>
        <source>a SetOperation needs two inputs or more, with the same types of columns</source>
        <translation>SetOperation 需要两个或更多输入，且各列类型相同</translation>
    </message>
    <message>
        <source>the %1 does not fit its input, which has %2</source>
        <translation>%1 与其输入不符，输入有 %2</translation>
    </message>
    <message>
        <source>a plan has at most %1 nodes, in %2 levels, with %3 columns each</source>
        <translation>计划最多 %1 个节点、%2 层，每个节点最多 %3 列</translation>
    </message>
    <message>
        <source>call a method with a colon, as in %1</source>
        <translation>调用方法要用冒号，如 %1</translation>
    </message>
    <message>
        <source>node:with{condition = c}</source>
        <translation>node:with{condition = c}</translation>
    </message>
    <message>
        <source>a rule cannot build a %1, only %2</source>
        <translation>规则不能构建 %1，只能构建 %2</translation>
    </message>
    <message>
        <source>a list has at most %1 entries</source>
        <translation>列表最多 %1 项</translation>
    </message>
    <message>
        <source>%1 must be %2, not %3</source>
        <translation>%1 必须是%2，而不是 %3</translation>
    </message>
    <message>
        <source>a list of columns</source>
        <translation>列的列表</translation>
    </message>
    <message>
        <source>column $%1 cannot be shifted by %2</source>
        <translation>列 $%1 不能平移 %2</translation>
    </message>
    <message>
        <source>column $%1 has no substitute among %2</source>
        <translation>在 %2 个替换项中没有列 $%1 的替换项</translation>
    </message>
    <message>
        <source>column $%1 is %2, and its substitute is %3</source>
        <translation>列 $%1 是 %2，而它的替换项是 %3</translation>
    </message>
    <message>
        <source>a rule cannot use &apos;%1&apos;: it has no files, processes, network or other code</source>
        <translation>规则不能使用“%1”：它不能访问文件、进程、网络或其他代码</translation>
    </message>
    <message>
        <source>unknown name &apos;%1&apos;%2</source>
        <translation>未知的名称“%1”%2</translation>
    </message>
    <message>
        <source>Only the first %1 lines of a call are recorded.</source>
        <translation>每次调用只记录前 %1 行。</translation>
    </message>
    <message>
        <source>the file must end in %1</source>
        <translation>文件必须以 %1 结尾</translation>
    </message>
    <message>
        <source>return { name = …, phase = …, pattern = …, apply = … }</source>
        <translation>return { name = …, phase = …, pattern = …, apply = … }</translation>
    </message>
    <message>
        <source>a function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>the result has %1, where the %2 that it replaces has %3</source>
        <translation>结果有 %1，而它所替换的 %2 有 %3</translation>
    </message>
    <message>
        <source>column $%1 of the result is %2, where %3 is %4</source>
        <translation>结果的列 $%1 是 %2，而 %3 是 %4</translation>
    </message>
    <message>
        <source>column $%1 of the result can be NULL, where %2 cannot</source>
        <translation>结果的列 $%1 可以为 NULL，而 %2 不可以</translation>
    </message>
    <message>
        <source>a node or decline(&quot;the reason&quot;)</source>
        <translation>节点或 decline(&quot;原因&quot;)</translation>
    </message>
    <message>
        <source>The rule replaced the %1.</source>
        <translation>规则替换了 %1。</translation>
    </message>
    <message>
        <source>return {…}</source>
        <translation>return {…}</translation>
    </message>
    <message>
        <source>the rule needs &apos;%1&apos;</source>
        <translation>规则需要“%1”</translation>
    </message>
    <message>
        <source>a rule&apos;s name has up to %1 letters, digits and underscores</source>
        <translation>规则名最多 %1 个字母、数字和下划线</translation>
    </message>
    <message>
        <source>a rule in Lua cannot be in the phase &apos;%1&apos;, only in %2</source>
        <translation>Lua 规则不能放在阶段“%1”，只能放在 %2</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>a rule cannot set %1</source>
        <translation>规则不能设置 %1</translation>
    </message>
    <message>
        <source>there is no column $%1: the %2 has %3</source>
        <translation>没有列 $%1：%2 只有 %3</translation>
    </message>
    <message>
        <source>a condition on the node&apos;s columns</source>
        <translation>关于该节点各列的条件</translation>
    </message>
    <message>
        <source>%1 has no &apos;%2&apos;; it has %3</source>
        <translation>%1 没有“%2”；它有 %3</translation>
    </message>
    <message>
        <source>the rule ran for more than %1 s on one node, and is probably in a loop</source>
        <translation>规则在一个节点上运行超过 %1 秒，很可能陷入了循环</translation>
    </message>
    <message>
        <source>the rule needs more than its %1 MB of memory</source>
        <translation>规则所需内存超过了 %1 MB 的限额</translation>
    </message>
    <message>
        <source>the rule raised an error that is no text</source>
        <translation>规则抛出的错误不是文本</translation>
    </message>
    <message>
        <source>this can be used only inside apply</source>
        <translation>只能在 apply 内使用</translation>
    </message>
    <message>
        <source>an expression has at most %1 parts, in %2 levels</source>
        <translation>表达式最多 %1 个部分、%2 层</translation>
    </message>
    <message>
        <source>a node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>%1 is longer than %2 bytes</source>
        <translation>%1 超过 %2 字节</translation>
    </message>
    <message>
        <source>a whole number from 0 to %1</source>
        <translation>0 到 %1 的整数</translation>
    </message>
    <message>
        <source>a column or its position</source>
        <translation>列或列的位置</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>%1 must be a list: its keys count from 1, without gaps</source>
        <translation>%1 必须是列表：键从 1 开始且没有间隔</translation>
    </message>
    <message>
        <source>a table with some of %1</source>
        <translation>含有 %1 中若干项的表</translation>
    </message>
    <message>
        <source>%1 is a rule in Java, which only the `flink` commands take</source>
        <translation>%1 是 Java 规则，只有 `flink` 命令接受它</translation>
    </message>
    <message>
        <source>%1 is a rule in Lua, which only the built-in planner takes: leave out `flink`</source>
        <translation>%1 是 Lua 规则，只有内置规划器接受它：请去掉 `flink`</translation>
    </message>
    <message>
        <source>another rule called %1 is open, with changes; save or close it first</source>
        <translation>另一条名为 %1 的规则已打开且有修改；请先保存或关闭它</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>空</translation>
    </message>
    <message>
        <source>The plan of query %1 has %2 where it should have %3.</source>
        <translation>查询 %1 的计划中，本应是 %3 的位置是 %2。</translation>
    </message>
    <message>
        <source>In query %1, step %2 changes the rows. Verify shows on which tables.</source>
        <translation>在查询 %1 中，第 %2 步改变了结果行。“验证”会显示是在哪些表上。</translation>
    </message>
    <message>
        <source>Query %1 cannot be planned: %2.</source>
        <translation>无法规划查询 %1：%2。</translation>
    </message>
    <message>
        <source>The plan is reached, and Verify found no step that changes the rows.</source>
        <translation>已得到目标计划，验证也没有发现改变结果行的步骤。</translation>
    </message>
    <message>
        <source>an exercise needs a block of ```lua rule above its query, and one of ```plan below it</source>
        <translation>练习需要在查询上方有一个 ```lua rule 代码块，在查询下方有一个 ```plan 代码块</translation>
    </message>
    <message>
        <source>%1 was left out: a rule in Java runs only on Flink.</source>
        <translation>已略过 %1：Java 规则只能在 Flink 上运行。</translation>
    </message>
    <message>
        <source>%1 was left out: a rule in Lua runs only on the built-in planner.</source>
        <translation>已略过 %1：Lua 规则只能在内置规划器上运行。</translation>
    </message>
    <message>
        <source>the folder &apos;%1&apos; has no .sql file with a query</source>
        <translation>文件夹“%1”中没有含查询的 .sql 文件</translation>
    </message>
    <message>
        <source>The workspace&apos;s rule %1 was left out: %2.</source>
        <translation>已略过工作区的规则 %1：%2。</translation>
    </message>
    <message>
        <source>Only the steps of your rules were checked. F7 checks all.</source>
        <translation>只检查了你的规则的步骤。按 F7 检查全部步骤。</translation>
    </message>
    <message>
        <source>the arguments of an aggregate call are columns, and the separator of LISTAGG is a literal</source>
        <translation>聚合调用的参数必须是列，LISTAGG 的分隔符必须是字面量</translation>
    </message>
    <message>
        <source>the arguments of GROUPING must be keys</source>
        <translation>GROUPING 的参数必须是分组键</translation>
    </message>
    <message>
        <source>the table function stands for a set operation</source>
        <translation>该表函数代表一个集合运算</translation>
    </message>
    <message>
        <source>%1 reads only what the table function gives, and becomes its condition.</source>
        <translation>%1 只读取表函数给出的列，因而成为它的条件。</translation>
    </message>
    <message>
        <source>%1 is now tested first, so the table function is called for fewer rows.</source>
        <translation>现在先检验 %1，因此调用表函数的行更少。</translation>
    </message>
    <message>
        <source>table function</source>
        <translation>表函数</translation>
    </message>
    <message>
        <source>The table function is called for each row, wherever that row is.</source>
        <translation>对每一行调用表函数，无论该行位于何处。</translation>
    </message>
    <message>
        <source>recursion</source>
        <translation>递归</translation>
    </message>
    <message>
        <source>The recursive part of %1 runs again and again, until it gives no more rows.</source>
        <translation>%1 的递归部分反复运行，直到不再给出新行。</translation>
    </message>
    <message>
        <source>work table</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Each round reads the rows that the round before added to %1.</source>
        <translation>每一轮读取上一轮加入 %1 的行。</translation>
    </message>
    <message>
        <source>the subquery reads the outer row in or below a table function</source>
        <translation>子查询在表函数之中或之下读取外层行</translation>
    </message>
    <message>
        <source>it reads the outer row in a recursive table</source>
        <translation>它在递归表中读取外层行</translation>
    </message>
    <message>
        <source>unknown table &apos;%1&apos;; one that reads itself is written %2</source>
        <translation>未知的表 &apos;%1&apos;；读取自身的表应写作 %2</translation>
    </message>
    <message>
        <source>the fraction of a percentile must be a literal from 0 to 1</source>
        <translation>百分位数的比例必须是 0 到 1 之间的字面量</translation>
    </message>
    <message>
        <source>%1 with IGNORE NULLS</source>
        <translation>带 IGNORE NULLS 的 %1</translation>
    </message>
    <message>
        <source>its FIRST_VALUE and LAST_VALUE always pass over NULLs</source>
        <translation>它的 FIRST_VALUE 和 LAST_VALUE 总是跳过 NULL</translation>
    </message>
    <message>
        <source>Flink&apos;s function %1</source>
        <translation>Flink 的函数 %1</translation>
    </message>
    <message>
        <source>choose Flink as the planner</source>
        <translation>请选择 Flink 作为规划器</translation>
    </message>
    <message>
        <source>an interval with both months and days can only be added to a time, or subtracted from one</source>
        <translation>同时含月和日的时间间隔只能与时间相加，或从时间中减去</translation>
    </message>
    <message>
        <source>%1 is a table, and stands in FROM</source>
        <translation>%1 是表，应写在 FROM 中</translation>
    </message>
    <message>
        <source>; SHOW FUNCTIONS lists the known ones</source>
        <translation>；SHOW FUNCTIONS 会列出已知的函数</translation>
    </message>
    <message>
        <source>DATE_FORMAT takes a format as in Java; write %1</source>
        <translation>DATE_FORMAT 使用 Java 的格式；请写 %1</translation>
    </message>
    <message>
        <source>one of your own runs in Flink, which takes its jar with --jar</source>
        <translation>自定义函数在 Flink 中运行，可用 --jar 提供它的 jar</translation>
    </message>
    <message>
        <source>UNNEST cannot stand here; write %1</source>
        <translation>UNNEST 不能出现在这里；请写 %1</translation>
    </message>
    <message>
        <source>implicit type conversion between %1 and %2 is not supported in a test of equality; use CAST, or write %3</source>
        <translation>相等比较不支持 %1 与 %2 之间的隐式类型转换；请使用 CAST，或写 %3</translation>
    </message>
    <message>
        <source>cannot take the field &apos;%1&apos; of %2, which is no ROW%3</source>
        <translation>无法取 %2 的字段 &apos;%1&apos;，它不是 ROW%3</translation>
    </message>
    <message>
        <source>; pick an element with [1], or all with UNNEST</source>
        <translation>；请用 [1] 取一个元素，或用 UNNEST 取全部</translation>
    </message>
    <message>
        <source>; if it is JSON, write %1</source>
        <translation>；如果它是 JSON，请写 %1</translation>
    </message>
    <message>
        <source>the first element is [1], not [0]</source>
        <translation>第一个元素是 [1]，不是 [0]</translation>
    </message>
    <message>
        <source>a table that reads those to its left needs a comma, CROSS JOIN, or JOIN or LEFT JOIN with ON</source>
        <translation>读取左侧各表的表需要逗号、CROSS JOIN，或带 ON 的 JOIN 或 LEFT JOIN</translation>
    </message>
    <message>
        <source>a subquery in the condition of a lateral LEFT JOIN</source>
        <translation>横向 LEFT JOIN 条件中的子查询</translation>
    </message>
    <message>
        <source>a subquery or a lookup in a %1 JOIN</source>
        <translation>%1 JOIN 中的子查询或查找</translation>
    </message>
    <message>
        <source>write %1</source>
        <translation>请写 %1</translation>
    </message>
    <message>
        <source>WITH inside a recursive table</source>
        <translation>递归表内部的 WITH</translation>
    </message>
    <message>
        <source>declare its tables before the recursive one</source>
        <translation>请在递归表之前声明其中的表</translation>
    </message>
    <message>
        <source>ORDER BY inside a recursive table</source>
        <translation>递归表内部的 ORDER BY</translation>
    </message>
    <message>
        <source>sort in the query that reads it</source>
        <translation>请在读取它的查询中排序</translation>
    </message>
    <message>
        <source>an alias is known only outside its SELECT, so repeat the expression</source>
        <translation>别名只在其 SELECT 之外可见，请重复该表达式</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is random, and would get another value here; compute it in a subquery</source>
        <translation>&apos;%1&apos; 是随机的，在这里会得到另一个值；请在子查询中计算它</translation>
    </message>
    <message>
        <source>no column is left in the select list</source>
        <translation>选择列表中没有剩下任何列</translation>
    </message>
    <message>
        <source>UNNEST in a select list with a window function, or inside another UNNEST,</source>
        <translation>带窗口函数的选择列表中或另一个 UNNEST 内部的 UNNEST</translation>
    </message>
    <message>
        <source>%1 takes only a file&apos;s path; for options, declare the table with CREATE TABLE</source>
        <translation>%1 只接受文件路径；如需选项，请用 CREATE TABLE 声明该表</translation>
    </message>
    <message>
        <source>a file&apos;s path in FROM</source>
        <translation>FROM 中的文件路径</translation>
    </message>
    <message>
        <source>open the file beside the script, and name its table</source>
        <translation>请把文件与脚本一同打开，并写出它的表名</translation>
    </message>
    <message>
        <source>%1 takes a start, a stop and perhaps a step: all whole numbers, or two dates or timestamps and an interval</source>
        <translation>%1 接受起点、终点和可选的步长：或者全是整数，或者是两个日期或时间戳加一个时间间隔</translation>
    </message>
    <message>
        <source>UNNEST needs an array, a map or a multiset, but this is %1%2</source>
        <translation>UNNEST 需要数组、映射或多重集，但这里是 %1%2</translation>
    </message>
    <message>
        <source>; SPLIT(text, &apos;,&apos;) makes one, and CAST(text AS ARRAY&lt;STRING&gt;) reads JSON</source>
        <translation>；SPLIT(text, &apos;,&apos;) 可生成数组，CAST(text AS ARRAY&lt;STRING&gt;) 可读取 JSON</translation>
    </message>
    <message>
        <source>the connector &apos;datagen&apos; has sequences</source>
        <translation>连接器 &apos;datagen&apos; 提供序列</translation>
    </message>
    <message>
        <source>the format has &apos;%1&apos;, which planstep cannot write or read; DATE_FORMAT and EXTRACT may serve</source>
        <translation>格式中有 planstep 无法写出或读取的 &apos;%1&apos;；可试用 DATE_FORMAT 和 EXTRACT</translation>
    </message>
    <message>
        <source>planstep changes only the tables that it holds, and &apos;%1&apos; is read through the connector &apos;%2&apos;; make a copy with %3</source>
        <translation>planstep 只修改它自己保存的表，而 &apos;%1&apos; 是通过连接器 &apos;%2&apos; 读取的；请用 %3 制作副本</translation>
    </message>
    <message>
        <source>a binary literal needs two hexadecimal digits for each byte</source>
        <translation>二进制字面量的每个字节需要两位十六进制数字</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an interval; expected one like &apos;3 days&apos; or &apos;1 year 6 months&apos;</source>
        <translation>&apos;%1&apos; 不是时间间隔；应形如 &apos;3 days&apos; 或 &apos;1 year 6 months&apos;</translation>
    </message>
    <message>
        <source>OVERLAPS needs a period such as (start, end) on each side</source>
        <translation>OVERLAPS 的两侧都需要形如 (start, end) 的时间段</translation>
    </message>
    <message>
        <source>%1 JOIN</source>
        <translation>%1 JOIN</translation>
    </message>
    <message>
        <source>MATCH_RECOGNIZE</source>
        <translation>MATCH_RECOGNIZE</translation>
    </message>
    <message>
        <source>write a column for each value, as in %1</source>
        <translation>请为每个值写一列，例如 %1</translation>
    </message>
    <message>
        <source>a table function</source>
        <translation>表函数</translation>
    </message>
    <message>
        <source>COLLECT makes a multiset</source>
        <translation>COLLECT 可生成多重集</translation>
    </message>
    <message>
        <source>list the columns in the same order on both sides</source>
        <translation>请在两侧按相同顺序列出各列</translation>
    </message>
    <message>
        <source>compute the window function in a subquery, and test it in WHERE</source>
        <translation>请在子查询中计算窗口函数，再在 WHERE 中检验</translation>
    </message>
    <message>
        <source>end the query with %1</source>
        <translation>请以 %1 结束查询</translation>
    </message>
    <message>
        <source>compute ROW_NUMBER() in a subquery, and keep the rows where it is 1</source>
        <translation>请在子查询中计算 ROW_NUMBER()，并保留其值为 1 的行</translation>
    </message>
    <message>
        <source>list the keys</source>
        <translation>请列出各个键</translation>
    </message>
    <message>
        <source>list the columns</source>
        <translation>请列出各列</translation>
    </message>
    <message>
        <source>%1 … %2</source>
        <translation>%1 … %2</translation>
    </message>
    <message>
        <source>read the other table in a subquery</source>
        <translation>请在子查询中读取另一张表</translation>
    </message>
    <message>
        <source>%1 is not supported; %2</source>
        <translation>不支持 %1；%2</translation>
    </message>
    <message>
        <source>Flink 1.20 has no %1.</source>
        <translation>Flink 1.20 没有 %1。</translation>
    </message>
    <message>
        <source>Flink 1.20 has no %1; %2.</source>
        <translation>Flink 1.20 没有 %1；%2。</translation>
    </message>
    <message>
        <source>save it as .xlsx or CSV</source>
        <translation>请另存为 .xlsx 或 CSV</translation>
    </message>
    <message>
        <source>a binary Excel workbook (.xlsb)</source>
        <translation>二进制 Excel 工作簿 (.xlsb)</translation>
    </message>
    <message>
        <source>an OpenDocument spreadsheet (.ods) or a ZIP archive</source>
        <translation>OpenDocument 电子表格 (.ods) 或 ZIP 压缩包</translation>
    </message>
    <message>
        <source>save it as .xlsx or CSV, or unpack it</source>
        <translation>请另存为 .xlsx 或 CSV，或将其解压</translation>
    </message>
    <message>
        <source>an older Excel workbook (.xls), or one with a password</source>
        <translation>旧版 Excel 工作簿 (.xls) 或带密码的工作簿</translation>
    </message>
    <message>
        <source>cannot open &apos;%1&apos;: %2</source>
        <translation>无法打开 &apos;%1&apos;：%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; holds both %2 and %3 files; choose some with a pattern such as &apos;%4&apos;</source>
        <translation>&apos;%1&apos; 中同时有 %2 和 %3 文件；请用 &apos;%4&apos; 这样的模式选择其中一些</translation>
    </message>
    <message>
        <source>no file with data matches &apos;%1&apos;</source>
        <translation>没有与 &apos;%1&apos; 匹配且含数据的文件</translation>
    </message>
    <message>
        <source>the folder &apos;%1&apos; holds no file with data</source>
        <translation>文件夹 &apos;%1&apos; 中没有含数据的文件</translation>
    </message>
    <message>
        <source>this planstep was built without Apache Arrow, which reads Parquet; the build on conda-forge&apos;s packages has it, as docs/installing.md tells, or else export the table as CSV or JSON Lines</source>
        <translation>此 planstep 在构建时未包含用于读取 Parquet 的 Apache Arrow；基于 conda-forge 软件包的构建包含它，见 docs/installing.md；也可以把该表导出为 CSV 或 JSON Lines</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has other columns than &apos;%2&apos;, so they are not one table; open each file by itself</source>
        <translation>&apos;%1&apos; 的列与 &apos;%2&apos; 不同，因此它们不是同一张表；请分别打开各个文件</translation>
    </message>
    <message>
        <source>the path of a PARTITIONED BY table must be a folder, not a pattern such as &apos;%1&apos;</source>
        <translation>PARTITIONED BY 表的路径必须是文件夹，不能是 &apos;%1&apos; 这样的模式</translation>
    </message>
    <message>
        <source>it has a value beyond the range of %1</source>
        <translation>它有超出 %1 范围的值</translation>
    </message>
    <message>
        <source>planstep does not read the type %1</source>
        <translation>planstep 不读取类型 %1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a value of the type %2</source>
        <translation>&apos;%1&apos; 不是 %2 类型的值</translation>
    </message>
    <message>
        <source>it has a NULL, but is declared NOT NULL</source>
        <translation>它含有 NULL，但被声明为 NOT NULL</translation>
    </message>
    <message>
        <source>&apos;%1&apos;, column %2: %3</source>
        <translation>&apos;%1&apos;，列 %2：%3</translation>
    </message>
    <message>
        <source>it has more rows than it says</source>
        <translation>它的行数多于它所声明的</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has two columns named %2</source>
        <translation>&apos;%1&apos; 有两个名为 %2 的列</translation>
    </message>
    <message>
        <source>column %1 is %2 in &apos;%3&apos;, but %4 in the files before it</source>
        <translation>列 %1 在 &apos;%3&apos; 中是 %2，但在之前的文件中是 %4</translation>
    </message>
    <message>
        <source>; &apos;csv.amounts&apos; = &apos;true&apos; reads numbers with a currency or a percent sign</source>
        <translation>；&apos;csv.amounts&apos; = &apos;true&apos; 可读取带货币符号或百分号的数字</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has a row or a text that is longer than the limit of %2 MB</source>
        <translation>&apos;%1&apos; 中有一行或一段文本超过了 %2 MB 的上限</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an Excel workbook, or is damaged: its part &apos;%2&apos; cannot be read</source>
        <translation>&apos;%1&apos; 不是 Excel 工作簿，或已损坏：无法读取其中的 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no sheet &apos;%2&apos;; it has %3</source>
        <translation>&apos;%1&apos; 没有工作表 &apos;%2&apos;；它有 %3</translation>
    </message>
    <message>
        <source>a length other than 224, 256, 384 or 512</source>
        <translation>224、256、384、512 之外的长度</translation>
    </message>
    <message>
        <source>text that is not pairs of hexadecimal digits</source>
        <translation>不是成对十六进制数字的文本</translation>
    </message>
    <message>
        <source>text that is not Base64</source>
        <translation>不是 Base64 的文本</translation>
    </message>
    <message>
        <source>the unknown charset &apos;%1&apos;</source>
        <translation>未知的字符集 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>an occurrence below 1</source>
        <translation>小于 1 的出现次数</translation>
    </message>
    <message>
        <source>the unknown time zone &apos;%1&apos;</source>
        <translation>未知的时区 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>a JSON path that cannot be read at &apos;%1&apos;</source>
        <translation>在 &apos;%1&apos; 处无法读取的 JSON 路径</translation>
    </message>
    <message>
        <source>a path that finds no fitting value</source>
        <translation>找不到合适值的路径</translation>
    </message>
    <message>
        <source>a key that is NULL</source>
        <translation>为 NULL 的键</translation>
    </message>
    <message>
        <source>arrays of different lengths</source>
        <translation>长度不同的数组</translation>
    </message>
    <message>
        <source>a key that stands twice</source>
        <translation>出现两次的键</translation>
    </message>
    <message>
        <source>more than one element</source>
        <translation>多于一个元素</translation>
    </message>
    <message>
        <source>a series cannot have a step of 0</source>
        <translation>序列的步长不能为 0</translation>
    </message>
    <message>
        <source>the rows of the recursive table &apos;%1&apos; have passed the memory limit of %2; it may never end</source>
        <translation>递归表 &apos;%1&apos; 的行超过了 %2 的内存上限；它可能永不结束</translation>
    </message>
    <message>
        <source>the recursive table &apos;%1&apos; has not ended after the limit of %2 rounds; end it with a WHERE, or write UNION without ALL if its rows go round in a circle</source>
        <translation>递归表 &apos;%1&apos; 在达到 %2 轮的上限后仍未结束；请用 WHERE 使它结束；如果它的行构成循环，请写不带 ALL 的 UNION</translation>
    </message>
    <message>
        <source>this part reads a round of the recursive table &apos;%1&apos;, and so runs only inside it</source>
        <translation>这一部分读取递归表 &apos;%1&apos; 的一轮，因此只能在该表内部运行</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>cannot write the workbook: %1</source>
        <translation>无法写入工作簿：%1</translation>
    </message>
    <message>
        <source>row %1 of column %2 has more than the 32,767 characters that a cell holds; export it as CSV</source>
        <translation>列 %2 的第 %1 行超过了单元格可容纳的 32,767 个字符；请导出为 CSV</translation>
    </message>
    <message>
        <source>a sheet holds %1 rows and %2 columns, and the result has %3 and %4; export it as CSV</source>
        <translation>一张工作表可容纳 %1 行、%2 列，而结果有 %3 行、%4 列；请导出为 CSV</translation>
    </message>
    <message>
        <source>this planstep was built without libxlsxwriter, which writes .xlsx; install it and build again, or export as CSV</source>
        <translation>此 planstep 在构建时未包含用于写入 .xlsx 的 libxlsxwriter；请安装它并重新构建，或导出为 CSV</translation>
    </message>
    <message>
        <source>An UPDATE was passed over, because %1 has already had it. To apply it again, run it by itself.</source>
        <translation>已跳过一条 UPDATE，因为 %1 已执行过它。如需再次执行，请单独运行它。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has the tables %2; open it beside the script, and name one</source>
        <translation>&apos;%1&apos; 含有表 %2；请把它与脚本一同打开，并指明其中一张</translation>
    </message>
    <message>
        <source>the bad conversion %1</source>
        <translation>错误的转换说明 %1</translation>
    </message>
    <message>
        <source>the conversion %1 for a value of the type %2</source>
        <translation>用于 %2 类型值的转换说明 %1</translation>
    </message>
    <message>
        <source>no value for %1</source>
        <translation>%1 没有对应的值</translation>
    </message>
    <message>
        <source>texts that are too long to compare</source>
        <translation>过长而无法比较的文本</translation>
    </message>
    <message>
        <source>WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n &lt; 5)
SELECT n FROM numbers;</source>
        <translation>WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n &lt; 5)
SELECT n FROM numbers;</translation>
    </message>
    <message>
        <source>%1 is not set</source>
        <translation>未设置 %1</translation>
    </message>
    <message>
        <source>the aggregate has no DISTINCT call, or is split already</source>
        <translation>该聚合没有 DISTINCT 调用，或已被拆分</translation>
    </message>
    <message>
        <source>planstep does not split this %1</source>
        <translation>planstep 不拆分这个 %1</translation>
    </message>
    <message>
        <source>sessions and windows of processing time cannot be aggregated twice</source>
        <translation>会话窗口和处理时间窗口不能聚合两次</translation>
    </message>
    <message>
        <source>more than %1 columns would need buckets</source>
        <translation>需要分桶的列会超过 %1 个</translation>
    </message>
    <message>
        <source>The values of %1 are spread over %2 buckets, which are aggregated first, so that a large group is shared among workers.</source>
        <translation>%1 的值被分散到 %2 个桶中先行聚合，这样大的分组可由多个工作节点分担。</translation>
    </message>
    <message>
        <source>the join is temporal, and a filter below it would hide versions, or hold the watermark back</source>
        <translation>这是时态连接，其下方的过滤会隐藏版本或拖住水位线</translation>
    </message>
    <message>
        <source>window table function</source>
        <translation>窗口表函数</translation>
    </message>
    <message>
        <source>Each row from %1 is sent once for each window that it falls into.</source>
        <translation>来自 %1 的每一行，落入几个窗口就发送几次。</translation>
    </message>
    <message>
        <source>watermark assigner</source>
        <translation>水位线分配器</translation>
    </message>
    <message>
        <source>Each worker makes watermarks from the rows of %1 that it reads.</source>
        <translation>每个工作节点根据自己读到的 %1 的行生成水位线。</translation>
    </message>
    <message>
        <source>statement set</source>
        <translation>语句集</translation>
    </message>
    <message>
        <source>The statements run as one job.</source>
        <translation>这些语句作为一个作业运行。</translation>
    </message>
    <message>
        <source>EXECUTE STATEMENT SET BEGIN
    INSERT INTO report SELECT product, amount FROM sales;
    INSERT INTO report SELECT product, customer FROM clicks;
END;</source>
        <translation>EXECUTE STATEMENT SET BEGIN
    INSERT INTO report SELECT product, amount FROM sales;
    INSERT INTO report SELECT product, customer FROM clicks;
END;</translation>
    </message>
    <message>
        <source>the rank is not delivered, or is not the same for all rows</source>
        <translation>名次不被输出，或各行的名次不同</translation>
    </message>
    <message>
        <source>Every row that is kept has the rank %1, so that becomes a constant.</source>
        <translation>保留的每一行名次都是 %1，因此名次变为常量。</translation>
    </message>
    <message>
        <source>the Calc, the Rank and the input&apos;s keys together need every column</source>
        <translation>Calc、Rank 和输入的键合起来需要每一列</translation>
    </message>
    <message>
        <source>The Rank now keeps only %1 of each row.</source>
        <translation>Rank 现在只保留每行的 %1。</translation>
    </message>
    <message>
        <source>the window must compute one ROW_NUMBER, RANK or DENSE_RANK, and nothing else</source>
        <translation>窗口必须只计算一个 ROW_NUMBER、RANK 或 DENSE_RANK</translation>
    </message>
    <message>
        <source>the condition %1 is no range of numbers</source>
        <translation>条件 %1 不是编号的范围</translation>
    </message>
    <message>
        <source>no filter bounds the row&apos;s number, as %1 does</source>
        <translation>没有像 %1 这样限定行号的过滤条件</translation>
    </message>
    <message>
        <source>WHERE rn &lt;= 10</source>
        <translation>WHERE rn &lt;= 10</translation>
    </message>
    <message>
        <source>The filter keeps only a range of the numbers of %1, so a Rank takes the place of both, and need not number every row.</source>
        <translation>过滤只保留 %1 编号的一个范围，因此由 Rank 取代两者，不必给每一行编号。</translation>
    </message>
    <message>
        <source>it groups by the start and end of a window, so it is a window aggregate</source>
        <translation>它按窗口的起止分组，因此是窗口聚合</translation>
    </message>
    <message>
        <source>window aggregate</source>
        <translation>窗口聚合</translation>
    </message>
    <message>
        <source>The groups of %1 have a window&apos;s start and end among their keys, so each is sent once, when its window closes.</source>
        <translation>%1 的分组键包含窗口的起止，因此每个分组在窗口关闭时只发送一次。</translation>
    </message>
    <message>
        <source>group window aggregate</source>
        <translation>分组窗口聚合</translation>
    </message>
    <message>
        <source>Each row of %1 is added to its windows, and each group is sent once, when its window closes.</source>
        <translation>%1 的每一行加入其所属窗口，每个分组在窗口关闭时只发送一次。</translation>
    </message>
    <message>
        <source>needs UPDATE_BEFORE</source>
        <translation>需要 UPDATE_BEFORE</translation>
    </message>
    <message>
        <source>sends updates</source>
        <translation>发送更新</translation>
    </message>
    <message>
        <source>INSERT INTO report SELECT shelf, COUNT(*) FROM stock GROUP BY shelf;</source>
        <translation>INSERT INTO report SELECT shelf, COUNT(*) FROM stock GROUP BY shelf;</translation>
    </message>
    <message>
        <source>Every operator sends only inserts.</source>
        <translation>每个算子都只发送插入。</translation>
    </message>
    <message>
        <source>Updates or deletes start at %1.</source>
        <translation>更新或删除始于 %1。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>No operator needs the old row of an update, and each takes the form that suits its input.</source>
        <translation>没有算子需要更新的旧行，各算子采用适合其输入的形式。</translation>
    </message>
    <message>
        <source>The old row of each update is sent for the sake of %1.</source>
        <translation>为了 %1，每次更新都发送旧行。</translation>
    </message>
    <message>
        <source>it is joined FOR SYSTEM_TIME AS OF an event time, so it is a temporal join</source>
        <translation>它按事件时间以 FOR SYSTEM_TIME AS OF 连接，因此是时态连接</translation>
    </message>
    <message>
        <source>it equates the starts and ends of its inputs&apos; windows, so it is a window join</source>
        <translation>它要求两个输入的窗口起止相等，因此是窗口连接</translation>
    </message>
    <message>
        <source>the condition bounds one input&apos;s time by the other&apos;s, so it is an interval join</source>
        <translation>条件用一个输入的时间限定另一个输入的时间，因此是区间连接</translation>
    </message>
    <message>
        <source>interval join</source>
        <translation>区间连接</translation>
    </message>
    <message>
        <source>A row of %1 can meet only rows of %2 that are close in time, so each is kept only until the watermark has passed those.</source>
        <translation>%1 的行只能与 %2 中时间相近的行匹配，因此每行只保留到水位线越过那些行为止。</translation>
    </message>
    <message>
        <source>window join</source>
        <translation>窗口连接</translation>
    </message>
    <message>
        <source>The rows of %1 and of %2 are joined window by window, once each closes.</source>
        <translation>%1 和 %2 的行在每个窗口关闭后逐窗口连接。</translation>
    </message>
    <message>
        <source>it joins no versioned table FOR SYSTEM_TIME AS OF an event time</source>
        <translation>它没有按事件时间以 FOR SYSTEM_TIME AS OF 连接版本表</translation>
    </message>
    <message>
        <source>temporal join</source>
        <translation>时态连接</translation>
    </message>
    <message>
        <source>Each row of %1 waits for the watermark, and is then joined with the version of %2 that held at its time.</source>
        <translation>%1 的每一行先等待水位线，再与 %2 在该时刻有效的版本连接。</translation>
    </message>
    <message>
        <source>MiniBatch Latency must be greater than 0 ms.</source>
        <translation>MiniBatch Latency must be greater than 0 ms.</translation>
    </message>
    <message>
        <source>Set %1.</source>
        <translation>请设置 %1。</translation>
    </message>
    <message>
        <source>The rows of %1 are cut into bundles of %2, so that an operator reads and writes a key&apos;s state once for each bundle.</source>
        <translation>%1 的行按 %2 切成小批，这样算子每批只需读写一次某个键的状态。</translation>
    </message>
    <message>
        <source>it reads no ChangelogNormalize</source>
        <translation>它读取的不是 ChangelogNormalize</translation>
    </message>
    <message>
        <source>The watermarks of %1 are now made at the source, before the shuffle mixes its rows.</source>
        <translation>%1 的水位线现在在源端生成，早于重分区打乱各行。</translation>
    </message>
    <message>
        <source>every column is read, and no conjunct tests only the key</source>
        <translation>每一列都被读取，且没有合取项只检验键</translation>
    </message>
    <message>
        <source>The ChangelogNormalize now keeps only %1, of the keys for which %2 holds.</source>
        <translation>ChangelogNormalize 现在只保留 %1，且只针对满足 %2 的键。</translation>
    </message>
    <message>
        <source>it is an ORDER BY that does not start with an ascending time attribute, and has no limit</source>
        <translation>这是不以升序时间属性开头、且没有行数限制的 ORDER BY</translation>
    </message>
    <message>
        <source>it is an ORDER BY that starts with an ascending time attribute, and has no limit</source>
        <translation>这是以升序时间属性开头、且没有行数限制的 ORDER BY</translation>
    </message>
    <message>
        <source>it is a limit without ORDER BY</source>
        <translation>这是没有 ORDER BY 的行数限制</translation>
    </message>
    <message>
        <source>it is an ORDER BY with a limit</source>
        <translation>这是带行数限制的 ORDER BY</translation>
    </message>
    <message>
        <source>One worker gets all rows of %1, since an order or a limit concerns them all.</source>
        <translation>%1 的所有行发往一个工作节点，因为排序或行数限制涉及全部行。</translation>
    </message>
    <message>
        <source>Each row of %1 gets its results when time has reached it, from the rows before it.</source>
        <translation>时间到达 %1 的某一行时，该行根据之前的行得到结果。</translation>
    </message>
    <message>
        <source>the aggregate assigns its windows itself already</source>
        <translation>该聚合已经自行分配窗口</translation>
    </message>
    <message>
        <source>the aggregate does not read a window table function directly, or a filter or an expression reads the window&apos;s columns</source>
        <translation>该聚合不直接读取窗口表函数，或有过滤条件或表达式读取窗口的列</translation>
    </message>
    <message>
        <source>The aggregate now finds each row&apos;s windows itself, so no row of %1 is copied for each window that it falls into.</source>
        <translation>聚合现在自行找出每行的窗口，因此 %1 的行不再按所属窗口逐个复制。</translation>
    </message>
    <message>
        <source>it is partitioned by the start and end of a window, and so is done window by window</source>
        <translation>它按窗口的起止分区，因此逐窗口处理</translation>
    </message>
    <message>
        <source>it keeps one row by a time attribute, so it is a deduplication</source>
        <translation>它按时间属性保留一行，因此是去重</translation>
    </message>
    <message>
        <source>The rows that rank first for each %1 are kept until their window closes, and sent once.</source>
        <translation>每个 %1 排名靠前的行保留到窗口关闭，然后只发送一次。</translation>
    </message>
    <message>
        <source>The rows that rank first for each %1 are kept in state, and each change among them is sent.</source>
        <translation>每个 %1 排名靠前的行保存在状态中，其每次变化都会发送。</translation>
    </message>
    <message>
        <source>One row for each %1 is kept in state, chosen by its time.</source>
        <translation>状态中为每个 %1 保留一行，按时间选取。</translation>
    </message>
    <message>
        <source>The scan reads the changes of %1 as they come.</source>
        <translation>扫描按到达顺序读取 %1 的变更。</translation>
    </message>
    <message>
        <source>This requires defining a primary key constraint on the table.</source>
        <translation>This requires defining a primary key constraint on the table.</translation>
    </message>
    <message>
        <source>The changes of %1 can be told apart only by their key.</source>
        <translation>%1 的变更只能靠键来区分。</translation>
    </message>
    <message>
        <source>normalized scan</source>
        <translation>规范化的扫描</translation>
    </message>
    <message>
        <source>The source of %1 sends no exact changelog, so a ChangelogNormalize keeps the last row of each %2.</source>
        <translation>%1 的源不发送精确的变更日志，因此由 ChangelogNormalize 保留每个 %2 的最后一行。</translation>
    </message>
    <message>
        <source>Over Agg: Unsupported use of OVER windows. All aggregates must be computed on the same window.</source>
        <translation>Over Agg: Unsupported use of OVER windows. All aggregates must be computed on the same window.</translation>
    </message>
    <message>
        <source>Compute each in a subquery of its own.</source>
        <translation>请把每一个放在单独的子查询中计算。</translation>
    </message>
    <message>
        <source>The window can only be ordered by a single time column.</source>
        <translation>The window can only be ordered by a single time column.</translation>
    </message>
    <message>
        <source>A stream&apos;s rows are put in order by the watermark, or by the clock.</source>
        <translation>流中的行按水位线或时钟排序。</translation>
    </message>
    <message>
        <source>The window can only be ordered in ASCENDING mode.</source>
        <translation>The window can only be ordered in ASCENDING mode.</translation>
    </message>
    <message>
        <source>For the last row of each key, filter on %1.</source>
        <translation>要取每个键的最后一行，请用 %1 过滤。</translation>
    </message>
    <message>
        <source>OVER windows&apos; ordering in stream mode must be defined on a time attribute.</source>
        <translation>OVER windows&apos; ordering in stream mode must be defined on a time attribute.</translation>
    </message>
    <message>
        <source>Here %1. A top-N needs a filter such as %2.</source>
        <translation>这里%1。Top-N 需要像 %2 这样的过滤条件。</translation>
    </message>
    <message>
        <source>OVER RANGE FOLLOWING windows are not supported yet.</source>
        <translation>OVER RANGE FOLLOWING windows are not supported yet.</translation>
    </message>
    <message>
        <source>A frame must end at the current row.</source>
        <translation>窗口帧必须在当前行结束。</translation>
    </message>
    <message>
        <source>It needs rows that have not arrived.</source>
        <translation>它需要尚未到达的行。</translation>
    </message>
    <message>
        <source>Use %1.</source>
        <translation>请使用 %1。</translation>
    </message>
    <message>
        <source>Rank end is not specified. Currently rank only support TopN, which means the rank end must be specified.</source>
        <translation>Rank end is not specified. Currently rank only support TopN, which means the rank end must be specified.</translation>
    </message>
    <message>
        <source>Add a filter such as %1.</source>
        <translation>请添加像 %1 这样的过滤条件。</translation>
    </message>
    <message>
        <source>Processing time Window TopN is not supported yet.</source>
        <translation>Processing time Window TopN is not supported yet.</translation>
    </message>
    <message>
        <source>Cut the windows from an event time.</source>
        <translation>请按事件时间划分窗口。</translation>
    </message>
    <message>
        <source>Flink aggregates slices of one slide, and adds those up.</source>
        <translation>Flink 先聚合长度为一个滑动步长的切片，再把它们合并。</translation>
    </message>
    <message>
        <source>Only tumbling windows need no merging of partial results.</source>
        <translation>只有滚动窗口不需要合并部分结果。</translation>
    </message>
    <message>
        <source>Cast all but one to a plain timestamp.</source>
        <translation>请只留一个，其余转换为普通时间戳。</translation>
    </message>
    <message>
        <source>Sort on a non-time-attribute field is not supported.</source>
        <translation>Sort on a non-time-attribute field is not supported.</translation>
    </message>
    <message>
        <source>A stream can be sorted only by a time attribute, ascending. With a LIMIT, any order will do.</source>
        <translation>流只能按时间属性升序排序。加上 LIMIT 则可以任意排序。</translation>
    </message>
    <message>
        <source>FETCH is missed, which on streaming table is not supported currently.</source>
        <translation>FETCH is missed, which on streaming table is not supported currently.</translation>
    </message>
    <message>
        <source>Add a LIMIT.</source>
        <translation>请添加 LIMIT。</translation>
    </message>
    <message>
        <source>Processing time Window Join is not supported yet.</source>
        <translation>Processing time Window Join is not supported yet.</translation>
    </message>
    <message>
        <source>Processing time Window Deduplication is not supported yet.</source>
        <translation>Processing time Window Deduplication is not supported yet.</translation>
    </message>
    <message>
        <source>Key: &apos;table.exec.mini-batch.size&apos; must be &gt; 0.</source>
        <translation>Key: &apos;table.exec.mini-batch.size&apos; must be &gt; 0.</translation>
    </message>
    <message>
        <source>it is one stage of two already</source>
        <translation>它已经是两个阶段之一</translation>
    </message>
    <message>
        <source>%1 is %2</source>
        <translation>%1 为 %2</translation>
    </message>
    <message>
        <source>two partial results of %1 cannot be merged</source>
        <translation>%1 的两个部分结果无法合并</translation>
    </message>
    <message>
        <source>Each worker first aggregates its own bundles of %1, so that only partial results are shuffled, and a large group burdens no single worker.</source>
        <translation>每个工作节点先聚合自己的 %1 小批，这样只需重分区部分结果，大的分组也不会压在单个节点上。</translation>
    </message>
    <message>
        <source>these are not the stages of a distinct aggregate that was split</source>
        <translation>这些不是已拆分的去重聚合的各阶段</translation>
    </message>
    <message>
        <source>The two middle stages become one, which keeps only the distinct values, and sends on what each bundle adds.</source>
        <translation>中间两个阶段合为一个，它只保留不同的值，并发送每批新增的部分。</translation>
    </message>
    <message>
        <source>The views that several statements read now stand in their places. Flink runs each of them once.</source>
        <translation>被多条语句读取的视图现在放回各自的位置。Flink 对每个视图只运行一次。</translation>
    </message>
    <message>
        <source>A lookup join on rows that may be taken back now keeps what it found for each.</source>
        <translation>输入行可能被撤回的查找连接，现在会保留为每行查到的结果。</translation>
    </message>
    <message>
        <source>the table is read as of an event time</source>
        <translation>该表按事件时间读取</translation>
    </message>
    <message>
        <source>The group windows over %1 become a window table function, and an aggregate that groups by their starts and ends.</source>
        <translation>%1 上的分组窗口变为一个窗口表函数，以及按窗口起止分组的聚合。</translation>
    </message>
    <message>
        <source>the projection and the watermark together read every column</source>
        <translation>投影和水位线合起来读取每一列</translation>
    </message>
    <message>
        <source>the source would read and compute as much as before</source>
        <translation>源读取和计算的量不会减少</translation>
    </message>
    <message>
        <source>Only %1 now pass the watermark assigner, which keeps the event time among them.</source>
        <translation>现在只有 %1 经过水位线分配器，其中保留了事件时间。</translation>
    </message>
    <message>
        <source>Only %1 now go into the window table function.</source>
        <translation>现在只有 %1 进入窗口表函数。</translation>
    </message>
    <message>
        <source>the connector of %1 makes no watermarks itself</source>
        <translation>%1 的连接器不自行生成水位线</translation>
    </message>
    <message>
        <source>The source of %1 now makes the watermarks, and can do so for each of its partitions.</source>
        <translation>现在由 %1 的源生成水位线，并可按每个分区生成。</translation>
    </message>
    <message>
        <source>the table is read as of processing time</source>
        <translation>该表按处理时间读取</translation>
    </message>
    <message>
        <source>Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table, but no row time attribute can be found.</source>
        <translation>Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table, but no row time attribute can be found.</translation>
    </message>
    <message>
        <source>Give %1 a WATERMARK.</source>
        <translation>请为 %1 定义 WATERMARK。</translation>
    </message>
    <message>
        <source>Currently the join key in Temporal Table Join can not be empty.</source>
        <translation>Currently the join key in Temporal Table Join can not be empty.</translation>
    </message>
    <message>
        <source>The condition must equate a left column with the primary key of %1.</source>
        <translation>条件必须使左侧的列等于 %1 的主键。</translation>
    </message>
    <message>
        <source>%1 is read as of the event time %2. The Correlate becomes a join, whose condition marks it as temporal.</source>
        <translation>%1 按事件时间 %2 读取。Correlate 变为连接，其条件标明它是时态连接。</translation>
    </message>
    <message>
        <source>Temporal Table Join requires primary key in versioned table, but no primary key can be found.</source>
        <translation>Temporal Table Join requires primary key in versioned table, but no primary key can be found.</translation>
    </message>
    <message>
        <source>Give %1 a PRIMARY KEY, or keep the last row of each key in a view. The condition must equate that key.</source>
        <translation>请为 %1 定义 PRIMARY KEY，或在视图中保留每个键的最后一行。条件必须对该键取等值。</translation>
    </message>
    <message>
        <source>Temporal table&apos;s primary key must be included in the equivalence condition of temporal join.</source>
        <translation>Temporal table&apos;s primary key must be included in the equivalence condition of temporal join.</translation>
    </message>
    <message>
        <source>That key is %1.</source>
        <translation>该键是 %1。</translation>
    </message>
    <message>
        <source>The key %1 tells which rows of %2 are versions of one another.</source>
        <translation>键 %1 表明 %2 的哪些行互为版本。</translation>
    </message>
    <message>
        <source>a temporal join cannot be planned while %1 is switched off</source>
        <translation>%1 关闭时无法规划时态连接</translation>
    </message>
    <message>
        <source>becomes a plain timestamp for</source>
        <translation>因以下算子变为普通时间戳</translation>
    </message>
    <message>
        <source>the result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Here %1.</source>
        <translation>这里%1。</translation>
    </message>
    <message>
        <source>The window function requires the timecol is a time attribute type.</source>
        <translation>The window function requires the timecol is a time attribute type.</translation>
    </message>
    <message>
        <source>Window aggregate can only be defined over a time attribute column.</source>
        <translation>Window aggregate can only be defined over a time attribute column.</translation>
    </message>
    <message>
        <source>Temporal table join currently only supports &apos;FOR SYSTEM_TIME AS OF&apos; left table&apos;s time attribute field.</source>
        <translation>Temporal table join currently only supports &apos;FOR SYSTEM_TIME AS OF&apos; left table&apos;s time attribute field.</translation>
    </message>
    <message>
        <source>Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table.</source>
        <translation>Event-Time Temporal Table Join requires both primary key and row time attribute in versioned table.</translation>
    </message>
    <message>
        <source>Expressions now read time attributes as plain timestamps.</source>
        <translation>表达式现在把时间属性当作普通时间戳读取。</translation>
    </message>
    <message>
        <source>The time attributes %1 become plain timestamps, for operators that do not keep their rows ahead of the watermark.</source>
        <translation>时间属性 %1 变为普通时间戳，因为有些算子不能保证其行领先于水位线。</translation>
    </message>
    <message>
        <source>it reads the outer row below windows of time</source>
        <translation>它在时间窗口之下读取外层行</translation>
    </message>
    <message>
        <source>a length of time, such as 500 ms, 5 s, 10 min, 2 h or 7 d</source>
        <translation>一段时长，如 500 ms、5 s、10 min、2 h 或 7 d</translation>
    </message>
    <message>
        <source>event-time, in-turn, random and a number, or first and a list of tables</source>
        <translation>event-time、in-turn、random 加一个数字，或 first 加一组表</translation>
    </message>
    <message>
        <source>a time such as 2025-03-01 10:00:00</source>
        <translation>形如 2025-03-01 10:00:00 的时间</translation>
    </message>
    <message>
        <source>a duration from 1 ms to 1 d</source>
        <translation>1 ms 到 1 d 之间的时长</translation>
    </message>
    <message>
        <source>no upsert key</source>
        <translation>没有 upsert 键</translation>
    </message>
    <message>
        <source>the upsert key %1</source>
        <translation>upsert 键 %1</translation>
    </message>
    <message>
        <source>%1 loses the key %2: it has its input shuffled by %3, so one key&apos;s changes can overtake each other.</source>
        <translation>%1 丢失了键 %2：它的输入按 %3 重分区，因此同一个键的变更可能互相超越。</translation>
    </message>
    <message>
        <source>%1 loses the key %2: that is unique in its input, but not in its result.</source>
        <translation>%1 丢失了键 %2：该键在其输入中唯一，在其结果中却不唯一。</translation>
    </message>
    <message>
        <source>%1 has %2, so %3 is no key from there on.</source>
        <translation>%1 的键情况是：%2，因此从那里起 %3 不再是键。</translation>
    </message>
    <message>
        <source>The sink materializes only because %1 is FORCE.</source>
        <translation>该 sink 进行物化只是因为 %1 为 FORCE。</translation>
    </message>
    <message>
        <source>The sink&apos;s key is %1, and its input has %2. One key&apos;s changes may so arrive out of order, and the sink keeps its rows in state to put that right.</source>
        <translation>sink 的键是 %1，而其输入的键情况是：%2。同一个键的变更因此可能乱序到达，sink 把行保存在状态中以纠正顺序。</translation>
    </message>
    <message>
        <source>It remembers the last row of each %1, to turn the source&apos;s changes into a full changelog.</source>
        <translation>它记住每个 %1 的最后一行，以便把源的变更变成完整的变更日志。</translation>
    </message>
    <message>
        <source>%1 says that %2 may send a change twice.</source>
        <translation>%1 表明 %2 可能重复发送变更。</translation>
    </message>
    <message>
        <source>The source of %1 sends upserts: it does not say whether a key is new, or what its old row was.</source>
        <translation>%1 的源发送 upsert：它不说明键是不是新的，也不给出旧行。</translation>
    </message>
    <message>
        <source>No reader needs the old rows here, but Flink 1.20 normalizes such a source in any case.</source>
        <translation>这里没有读取方需要旧行，但 Flink 1.20 总会规范化这样的源。</translation>
    </message>
    <message>
        <source>It is no window join, since %1.</source>
        <translation>它不是窗口连接，因为%1。</translation>
    </message>
    <message>
        <source>It is no interval join, since %1.</source>
        <translation>它不是区间连接，因为%1。</translation>
    </message>
    <message>
        <source>It is no window aggregate, since %1.</source>
        <translation>它不是窗口聚合，因为%1。</translation>
    </message>
    <message>
        <source>It is no window top-N, since %1.</source>
        <translation>它不是窗口 Top-N，因为%1。</translation>
    </message>
    <message>
        <source>It is no deduplication, since %1.</source>
        <translation>它不是去重，因为%1。</translation>
    </message>
    <message>
        <source>Its rows are changed or taken back after they were sent (%1).</source>
        <translation>它的行在发送之后还会被修改或撤回（%1）。</translation>
    </message>
    <message>
        <source>Its rows are only ever inserted.</source>
        <translation>它的行只会被插入。</translation>
    </message>
    <message>
        <source>No UPDATE_BEFORE travels here.</source>
        <translation>这里不传递 UPDATE_BEFORE。</translation>
    </message>
    <message>
        <source>UPDATE_BEFORE travels here for a reader outside this statement, or for the client that fetches the result.</source>
        <translation>这里传递 UPDATE_BEFORE，是为了本语句之外的读取方，或获取结果的客户端。</translation>
    </message>
    <message>
        <source>Each update travels here as two changes, the first with the old row (UPDATE_BEFORE).</source>
        <translation>每次更新在这里以两条变更传递，第一条带有旧行（UPDATE_BEFORE）。</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Not deterministic</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>Materializer</source>
        <translation>物化器</translation>
    </message>
    <message>
        <source>Normalize</source>
        <translation>规范化</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Old rows</source>
        <translation>旧行</translation>
    </message>
    <message>
        <source>Near miss</source>
        <translation>差一点</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>The plan sends only inserts, and keeps no state.</source>
        <translation>该计划只发送插入，也不保存状态。</translation>
    </message>
    <message>
        <source>There is advice only on physical plans that stream.</source>
        <translation>只有流式物理计划才有建议。</translation>
    </message>
    <message>
        <source>The table %1 is itself a changelog: its source sends updates and deletes.</source>
        <translation>表 %1 本身就是变更日志：它的源会发送更新和删除。</translation>
    </message>
    <message>
        <source>%1 has no window that would end a group, so it sends a result at once, and corrects it with each row of the same %2.</source>
        <translation>%1 没有能结束分组的窗口，因此立即发送结果，并随 %2 相同的每一行加以修正。</translation>
    </message>
    <message>
        <source>%1 sends its one result at once, and corrects it with each further row.</source>
        <translation>%1 立即发送它唯一的结果，并随之后的每一行加以修正。</translation>
    </message>
    <message>
        <source>%1 keeps the last row of each key, so each later row replaces the one before.</source>
        <translation>%1 保留每个键的最后一行，因此后来的行会取代前一行。</translation>
    </message>
    <message>
        <source>%1 keeps the first row by event time, and an earlier row may still arrive to replace it.</source>
        <translation>%1 按事件时间保留第一行，而更早的行仍可能到达并取代它。</translation>
    </message>
    <message>
        <source>%1 sends the best rows so far, and a better row pushes one of them out.</source>
        <translation>%1 发送目前最好的行，更好的行会挤掉其中一行。</translation>
    </message>
    <message>
        <source>%1 sends a row that has no partner yet, and takes it back when a partner arrives.</source>
        <translation>%1 会发送尚无匹配的行，并在匹配到达时撤回它。</translation>
    </message>
    <message>
        <source>There exists non deterministic function: %1 in a condition on rows that may be updated. A row and its retraction may get different answers, and then a wrong row stays.</source>
        <translation>在可能被更新的行上，条件中存在不确定函数：%1。一行与它的撤回可能得到不同的结果，于是留下错误的行。</translation>
    </message>
    <message>
        <source>The column %1, from the function %2, can not satisfy the determinism requirement: a retraction gets another value than the row that it should take back, and no upsert key finds that row.</source>
        <translation>来自函数 %2 的列 %1 不满足确定性要求：撤回得到的值与它应撤回的行不同，也没有 upsert 键能找到那一行。</translation>
    </message>
    <message>
        <source>%1 asks %2 again for a row that is taken back. If the table has changed, the retraction misses the row that was sent.</source>
        <translation>对于被撤回的行，%1 会再次查询 %2。如果表已变化，撤回就对不上先前发送的行。</translation>
    </message>
    <message>
        <source>The metadata column %1 in cdc source may cause wrong result: it describes each change, and so differs between a row and its retraction.</source>
        <translation>CDC 源中的元数据列 %1 可能导致错误结果：它描述的是每条变更，因此在一行和它的撤回之间并不相同。</translation>
    </message>
    <message>
        <source>The watermark frees it, when it closes the window.</source>
        <translation>水位线关闭窗口时释放它。</translation>
    </message>
    <message>
        <source>The clock frees it, when it closes the window.</source>
        <translation>时钟关闭窗口时释放它。</translation>
    </message>
    <message>
        <source>No watermark frees it, and it has no time to live, so it grows for ever.</source>
        <translation>没有水位线释放它，也没有存活时间，因此它会无限增长。</translation>
    </message>
    <message>
        <source>%1 frees what has not changed for %2. A row that needs it later gets a wrong result.</source>
        <translation>%1 释放 %2 内未变化的内容。之后需要它的行会得到错误的结果。</translation>
    </message>
    <message>
        <source>It keeps every left row by %1, and every right row by %2.</source>
        <translation>它按 %1 保留每个左侧行，按 %2 保留每个右侧行。</translation>
    </message>
    <message>
        <source>It keeps every left row, by %1.</source>
        <translation>它按 %1 保留每个左侧行。</translation>
    </message>
    <message>
        <source>It keeps every right row, by %1.</source>
        <translation>它按 %1 保留每个右侧行。</translation>
    </message>
    <message>
        <source>It keeps the values that %1 has seen.</source>
        <translation>它保留 %1 见过的值。</translation>
    </message>
    <message>
        <source>It keeps the running results of each %1, and for %2 the values themselves.</source>
        <translation>它保留每个 %1 的累计结果，并为 %2 保留值本身。</translation>
    </message>
    <message>
        <source>It keeps one row of running results.</source>
        <translation>它保留一行累计结果。</translation>
    </message>
    <message>
        <source>It keeps the running results of each %1.</source>
        <translation>它保留每个 %1 的累计结果。</translation>
    </message>
    <message>
        <source>It keeps every row, in order: any may come to the top when another is taken back.</source>
        <translation>它按顺序保留每一行：别的行被撤回时，任何一行都可能升到前列。</translation>
    </message>
    <message>
        <source>It keeps only the rows at the top.</source>
        <translation>它只保留排在前列的行。</translation>
    </message>
    <message>
        <source>It keeps the rows at the top of each %1.</source>
        <translation>它保留每个 %1 排在前列的行。</translation>
    </message>
    <message>
        <source>It keeps the rows in the frame of each %1.</source>
        <translation>它保留每个 %1 的窗口帧中的行。</translation>
    </message>
    <message>
        <source>They are freed as time moves the frame on.</source>
        <translation>随着时间推动窗口帧，这些行被释放。</translation>
    </message>
    <message>
        <source>It keeps the running results of each open window.</source>
        <translation>它保留每个未关闭窗口的累计结果。</translation>
    </message>
    <message>
        <source>It keeps the running results of each %1 in each open window.</source>
        <translation>它保留每个未关闭窗口中每个 %1 的累计结果。</translation>
    </message>
    <message>
        <source>It keeps both inputs&apos; rows in each open window.</source>
        <translation>它保留每个未关闭窗口中两个输入的行。</translation>
    </message>
    <message>
        <source>It keeps the rows of each open session.</source>
        <translation>它保留每个未关闭会话的行。</translation>
    </message>
    <message>
        <source>It keeps both inputs&apos; rows by the join&apos;s key. Time frees each once it can meet no more partners, within about %1.</source>
        <translation>它按连接键保留两个输入的行。一行不可能再有匹配时即被释放，大约在 %1 之内。</translation>
    </message>
    <message>
        <source>It keeps left rows and older versions until the watermark passes them, and the latest version of each %1.</source>
        <translation>它保留左侧行和旧版本直到水位线越过它们，并保留每个 %1 的最新版本。</translation>
    </message>
    <message>
        <source>It keeps each row until time has passed it.</source>
        <translation>它保留每一行，直到时间越过该行。</translation>
    </message>
    <message>
        <source>It keeps the rows at the top of each %1 in each open window.</source>
        <translation>它保留每个未关闭窗口中每个 %1 排在前列的行。</translation>
    </message>
    <message>
        <source>It keeps one row for each %1.</source>
        <translation>它为每个 %1 保留一行。</translation>
    </message>
    <message>
        <source>It keeps all rows that are not yet taken back, by %1.</source>
        <translation>它按 %1 保留所有尚未撤回的行。</translation>
    </message>
    <message>
        <source>It keeps what it found for each row.</source>
        <translation>它保留为每一行查到的结果。</translation>
    </message>
    <message>
        <source>one row</source>
        <translation>只有一行</translation>
    </message>
    <message>
        <source>upsert key %1</source>
        <translation>upsert 键 %1</translation>
    </message>
    <message>
        <source>event time %1</source>
        <translation>事件时间 %1</translation>
    </message>
    <message>
        <source>processing time %1</source>
        <translation>处理时间 %1</translation>
    </message>
    <message>
        <source>in %1, the two times differ by more than a constant interval of days or less</source>
        <translation>在 %1 中，两个时间的差不只是一个以天或更小单位计的常量间隔</translation>
    </message>
    <message>
        <source>%1 compares an event time with a processing time</source>
        <translation>%1 把事件时间与处理时间相比较</translation>
    </message>
    <message>
        <source>its condition does not compare the times of its two inputs</source>
        <translation>它的条件没有比较两个输入的时间</translation>
    </message>
    <message>
        <source>its condition bounds %1 only from above, so no watermark says when a row has met all its partners</source>
        <translation>它的条件只给出 %1 的上界，因此水位线无法说明一行何时已遇到全部匹配</translation>
    </message>
    <message>
        <source>its condition bounds %1 only from below, so no watermark says when a row has met all its partners</source>
        <translation>它的条件只给出 %1 的下界，因此水位线无法说明一行何时已遇到全部匹配</translation>
    </message>
    <message>
        <source>its condition must have just one lower and one upper bound, on the same two times</source>
        <translation>它的条件必须对同样两个时间恰有一个下界和一个上界</translation>
    </message>
    <message>
        <source>%1 is no time attribute: it has no WATERMARK, and is no PROCTIME()</source>
        <translation>%1 不是时间属性：它没有 WATERMARK，也不是 PROCTIME()</translation>
    </message>
    <message>
        <source>%1 is no time attribute after %2, which may send a row long after the watermark has passed it</source>
        <translation>%1 在 %2 之后不再是时间属性，因为后者可能在水位线越过很久之后才发送某一行</translation>
    </message>
    <message>
        <source>%1 is no time attribute: a cast or any other expression over one gives a plain value</source>
        <translation>%1 不是时间属性：对时间属性做类型转换或任何其他运算，得到的都是普通值</translation>
    </message>
    <message>
        <source>the join is %1, and an interval join can be only inner or outer</source>
        <translation>该连接是 %1，而区间连接只能是内连接或外连接</translation>
    </message>
    <message>
        <source>its function is %1, not ROW_NUMBER</source>
        <translation>它的函数是 %1，不是 ROW_NUMBER</translation>
    </message>
    <message>
        <source>it keeps other rows than the one with the number 1</source>
        <translation>它保留的不只是编号为 1 的行</translation>
    </message>
    <message>
        <source>it delivers the row&apos;s number</source>
        <translation>它输出行号</translation>
    </message>
    <message>
        <source>it must be ordered by one time attribute alone, and is ordered by %1</source>
        <translation>它必须只按一个时间属性排序，而实际按 %1 排序</translation>
    </message>
    <message>
        <source>The sink %1 takes each change as it is, and so must be sent the old row of an update too.</source>
        <translation>sink %1 原样接收每条变更，因此也必须收到更新的旧行。</translation>
    </message>
    <message>
        <source>The key %1 of the sink %2 is no upsert key of its input. An update may move a row to another key, so the old row must be deleted.</source>
        <translation>sink %2 的键 %1 不是其输入的 upsert 键。更新可能把一行移到另一个键下，因此必须删除旧行。</translation>
    </message>
    <message>
        <source>%1 filters. If an update makes a row fail the filter, only its UPDATE_BEFORE takes the old row back.</source>
        <translation>%1 进行过滤。如果更新使某一行不再满足条件，只有它的 UPDATE_BEFORE 能撤回旧行。</translation>
    </message>
    <message>
        <source>%1 joins on %2, which is no part of an upsert key of that input. An update may change those columns, so the join must be sent the old row to find it.</source>
        <translation>%1 按 %2 连接，而这不属于该输入的 upsert 键。更新可能改变这些列，因此连接必须收到旧行才能找到它。</translation>
    </message>
    <message>
        <source>%1 keeps every row, since an update may lower one. It must be sent the old row to remove it.</source>
        <translation>%1 保留每一行，因为更新可能使某行名次下降。它必须收到旧行才能将其移除。</translation>
    </message>
    <message>
        <source>%1 must take the old row out of its results before it adds the new one.</source>
        <translation>%1 必须先从结果中去掉旧行，再加入新行。</translation>
    </message>
    <message>
        <source>%1 has no key by which to find the row that an update replaces.</source>
        <translation>%1 没有可用来找到被更新行的键。</translation>
    </message>
    <message>
        <source>Nobody: the source sends it anyway, and %1 drops it.</source>
        <translation>没有谁需要：源总会发送它，由 %1 丢弃。</translation>
    </message>
    <message>
        <source>after %1, the columns of the window table function are ordinary timestamps</source>
        <translation>在 %1 之后，窗口表函数的列成了普通时间戳</translation>
    </message>
    <message>
        <source>its input comes from no window table function</source>
        <translation>它的输入并非来自窗口表函数</translation>
    </message>
    <message>
        <source>its keys lack %1, and must have both %2 and %3 just as the window table function gives them</source>
        <translation>它的键缺少 %1，而必须同时包含窗口表函数原样给出的 %2 和 %3</translation>
    </message>
    <message>
        <source>sessions can be aggregated only right where they are assigned</source>
        <translation>会话只能紧接在分配它们的地方聚合</translation>
    </message>
    <message>
        <source>its other keys, %1, are not just those in the PARTITION BY of the sessions</source>
        <translation>它的其他键 %1 与会话的 PARTITION BY 不完全一致</translation>
    </message>
    <message>
        <source>both inputs must come from window table functions</source>
        <translation>两个输入都必须来自窗口表函数</translation>
    </message>
    <message>
        <source>its inputs have different windows</source>
        <translation>它的两个输入窗口不同</translation>
    </message>
    <message>
        <source>its condition does not equate the two inputs&apos; %1</source>
        <translation>它的条件没有使两个输入的 %1 相等</translation>
    </message>
    <message>
        <source>a temporal join needs the history of its table, and so runs only in a finished streaming plan</source>
        <translation>时态连接需要表的历史，因此只能在完成的流式计划中运行</translation>
    </message>
    <message>
        <source>Only a single window group function may be used in GROUP BY</source>
        <translation>GROUP BY 中只能使用一个窗口分组函数</translation>
    </message>
    <message>
        <source>this function must have matching call to group function %1 in the GROUP BY clause, with the same arguments</source>
        <translation>此函数需要 GROUP BY 中有参数相同的分组函数 %1 调用</translation>
    </message>
    <message>
        <source>A proctime window cannot provide a rowtime attribute</source>
        <translation>处理时间窗口不能提供事件时间属性</translation>
    </message>
    <message>
        <source>a group window in grouping sets</source>
        <translation>分组集中的分组窗口</translation>
    </message>
    <message>
        <source>%1 window with alignment</source>
        <translation>带对齐的 %1 窗口</translation>
    </message>
    <message>
        <source>the window table function takes an offset</source>
        <translation>窗口表函数可以接受偏移量</translation>
    </message>
    <message>
        <source>HOP takes a time and two intervals: the slide and the size</source>
        <translation>HOP 接受一个时间和两个间隔：滑动步长和大小</translation>
    </message>
    <message>
        <source>%1 takes a time and an interval</source>
        <translation>%1 接受一个时间和一个间隔</translation>
    </message>
    <message>
        <source>%1 may stand only as a key of GROUP BY, and %2 and its kind only in the select list or HAVING</source>
        <translation>%1 只能用作 GROUP BY 的键，%2 之类只能用于选择列表或 HAVING</translation>
    </message>
    <message>
        <source>FOR SYSTEM_TIME AS OF needs a time attribute of the join&apos;s left side: a PROCTIME() column, or one with a WATERMARK</source>
        <translation>FOR SYSTEM_TIME AS OF 需要连接左侧的时间属性：PROCTIME() 列，或带 WATERMARK 的列</translation>
    </message>
    <message>
        <source>a temporal join on event time is not supported in batch mode; a lookup join needs a PROCTIME() column</source>
        <translation>批模式不支持按事件时间的时态连接；查找连接需要 PROCTIME() 列</translation>
    </message>
    <message>
        <source>Temporal table join currently only supports &apos;FOR SYSTEM_TIME AS OF&apos; left table&apos;s time attribute field; %1</source>
        <translation>时态表连接目前只支持 &apos;FOR SYSTEM_TIME AS OF&apos; 左表的时间属性字段；%1</translation>
    </message>
    <message>
        <source>. Processing-time temporal join is not supported yet</source>
        <translation>。尚不支持按处理时间的时态连接</translation>
    </message>
    <message>
        <source>a lookup join with a view or a subquery is not supported%1</source>
        <translation>不支持与视图或子查询的查找连接%1</translation>
    </message>
    <message>
        <source>a lookup join cannot read &apos;%1&apos;: the %2 connector cannot look rows up by key%3</source>
        <translation>查找连接无法读取 &apos;%1&apos;：%2 连接器不能按键查找行%3</translation>
    </message>
    <message>
        <source>the hint STATE_TTL takes inputs with their times to live, as in %1</source>
        <translation>提示 STATE_TTL 接受各输入及其存活时间，如 %1</translation>
    </message>
    <message>
        <source>a watermark must be a timestamp, but this is %1</source>
        <translation>水位线必须是时间戳，而这里是 %1</translation>
    </message>
    <message>
        <source>windows only support SECOND, MINUTE, HOUR and DAY as the time unit. MONTH and YEAR time unit are not supported yet</source>
        <translation>窗口的时间单位只支持 SECOND、MINUTE、HOUR 和 DAY，尚不支持 MONTH 和 YEAR</translation>
    </message>
    <message>
        <source>a window&apos;s length must be a constant interval, such as %1</source>
        <translation>窗口长度必须是常量间隔，如 %1</translation>
    </message>
    <message>
        <source>a window&apos;s length must be above zero, and within the limit of 100 years</source>
        <translation>窗口长度必须大于零，且不超过 100 年的上限</translation>
    </message>
    <message>
        <source>CUMULATE requires size must be an integral multiple of step, but they are %1 and %2</source>
        <translation>CUMULATE 要求大小是步长的整数倍，而它们是 %1 和 %2</translation>
    </message>
    <message>
        <source>each row would fall into more than the limit of %1 windows</source>
        <translation>每一行落入的窗口数会超过上限 %1</translation>
    </message>
    <message>
        <source>a window function requires the timecol to be TIMESTAMP or TIMESTAMP_LTZ, but is %1</source>
        <translation>窗口函数要求时间列为 TIMESTAMP 或 TIMESTAMP_LTZ，而它是 %1</translation>
    </message>
    <message>
        <source>The window function requires the timecol is a time attribute type, but is %1. Window aggregate can only be defined over a time attribute column; %2</source>
        <translation>窗口函数要求时间列是时间属性，而它是 %1。窗口聚合只能定义在时间属性列上；%2</translation>
    </message>
    <message>
        <source>only SESSION takes PARTITION BY</source>
        <translation>只有 SESSION 接受 PARTITION BY</translation>
    </message>
    <message>
        <source>the input of %1 has a column &apos;%2&apos; already; give it another name</source>
        <translation>%1 的输入已有列 &apos;%2&apos;；请为它另起名字</translation>
    </message>
    <message>
        <source>a column</source>
        <translation>一个列</translation>
    </message>
    <message>
        <source>%1 takes the arguments %2, as in %3</source>
        <translation>%1 接受参数 %2，如 %3</translation>
    </message>
    <message>
        <source>TABLE and a table&apos;s name, or a query in parentheses</source>
        <translation>TABLE 加表名，或带括号的查询</translation>
    </message>
    <message>
        <source>message %1 of table &apos;%2&apos; has the op &apos;%3&apos;, and Debezium&apos;s are c, r, u and d; if the messages have a schema and a payload, set &apos;debezium-json.schema-include&apos;</source>
        <translation>表 &apos;%2&apos; 的第 %1 条消息的 op 是 &apos;%3&apos;，而 Debezium 的 op 是 c、r、u 和 d；如果消息带有 schema 和 payload，请设置 &apos;debezium-json.schema-include&apos;</translation>
    </message>
    <message>
        <source>message %1 of table &apos;%2&apos; lacks the row before the change; in PostgreSQL, set REPLICA IDENTITY FULL</source>
        <translation>表 &apos;%2&apos; 的第 %1 条消息缺少变更前的行；在 PostgreSQL 中请设置 REPLICA IDENTITY FULL</translation>
    </message>
    <message>
        <source>message %1 of table &apos;%2&apos; lacks the row after the change</source>
        <translation>表 &apos;%2&apos; 的第 %1 条消息缺少变更后的行</translation>
    </message>
    <message>
        <source>event %1 of table &apos;%2&apos; has the kind &apos;%3&apos;; write +I, -U, +U or -D</source>
        <translation>表 &apos;%2&apos; 的第 %1 个事件的种类是 &apos;%3&apos;；请写 +I、-U、+U 或 -D</translation>
    </message>
    <message>
        <source>The build side</source>
        <translation>构建侧</translation>
    </message>
    <message>
        <source>The hash table</source>
        <translation>哈希表</translation>
    </message>
    <message>
        <source>Build: the row is kept, for each row of the other input to try.</source>
        <translation>构建：保留该行，供另一个输入的每一行尝试。</translation>
    </message>
    <message>
        <source>Build: the row goes into the hash table, under the key %1.</source>
        <translation>构建：该行以键 %1 放入哈希表。</translation>
    </message>
    <message>
        <source>The build side is complete. Its rows: %1.</source>
        <translation>构建侧已完成。行数：%1。</translation>
    </message>
    <message>
        <source>It had %1 before it was made distinct, which spares each probe row up to %2 pairs.</source>
        <translation>去重之前它有 %1 行，因此每个探测行最多可少试 %2 对。</translation>
    </message>
    <message>
        <source>The left sorter</source>
        <translation>左侧排序器</translation>
    </message>
    <message>
        <source>The right sorter</source>
        <translation>右侧排序器</translation>
    </message>
    <message>
        <source>Sort: the row goes into run %1. A full run is sorted and written out, and the runs are merged at the end.</source>
        <translation>排序：该行进入第 %1 个归并段。段满后排序并写出，最后再合并各段。</translation>
    </message>
    <message>
        <source>Probe: the row is tried with each row of the build side, of which there are %1.</source>
        <translation>探测：该行与构建侧的每一行逐一尝试，共 %1 行。</translation>
    </message>
    <message>
        <source>Probe: rows that the hash table has under the key %1: %2.</source>
        <translation>探测：哈希表中键为 %1 的行数：%2。</translation>
    </message>
    <message>
        <source>Cursors</source>
        <translation>游标</translation>
    </message>
    <message>
        <source>Merge: one cursor stands on the key %1, and the other has passed all smaller keys. Rows there with that key: %2.</source>
        <translation>归并：一个游标停在键 %1 上，另一个已越过所有更小的键。那里具有该键的行数：%2。</translation>
    </message>
    <message>
        <source>The rows that it was tried with</source>
        <translation>与它尝试过的行</translation>
    </message>
    <message>
        <source>Pairs that pass the condition: %1 of %2.</source>
        <translation>满足条件的行对：%2 对中的 %1 对。</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>It asks the table for the key %1. Rows that come back: %2.</source>
        <translation>它向表查询键 %1。返回的行数：%2。</translation>
    </message>
    <message>
        <source>the buffers of a local aggregate in a stream are no rows; run the global one above it</source>
        <translation>流中本地聚合的缓冲区不是行；请运行它上方的全局聚合</translation>
    </message>
    <message>
        <source>; give it events with SET &apos;%1%2&apos;</source>
        <translation>；请用 SET &apos;%1%2&apos; 为它提供事件</translation>
    </message>
    <message>
        <source>What each of three workers would get</source>
        <translation>三个工作节点各自会收到的行</translation>
    </message>
    <message>
        <source>A broadcast sends the row to every worker.</source>
        <translation>广播把该行发给每个工作节点。</translation>
    </message>
    <message>
        <source>A shuffle sends every row with the key %1 to worker %2.</source>
        <translation>重分区把键为 %1 的每一行都发给工作节点 %2。</translation>
    </message>
    <message>
        <source>All rows go to one worker.</source>
        <translation>所有行都发往一个工作节点。</translation>
    </message>
    <message>
        <source>It reads a row.</source>
        <translation>它读取一行。</translation>
    </message>
    <message>
        <source>It delivers a row.</source>
        <translation>它输出一行。</translation>
    </message>
    <message>
        <source>It passes the row on.</source>
        <translation>它把该行传下去。</translation>
    </message>
    <message>
        <source>The row fails the condition.</source>
        <translation>该行不满足条件。</translation>
    </message>
    <message>
        <source>It takes the row in.</source>
        <translation>它收下该行。</translation>
    </message>
    <message>
        <source>Timers</source>
        <translation>定时器</translation>
    </message>
    <message>
        <source>The results of each group</source>
        <translation>各分组的结果</translation>
    </message>
    <message>
        <source>%1 has no row to take back.</source>
        <translation>%1 没有可撤回的行。</translation>
    </message>
    <message>
        <source>The input has ended without a row, so it sends the result for none.</source>
        <translation>输入结束时没有任何行，因此它发送空输入的结果。</translation>
    </message>
    <message>
        <source>The group %1 has no row left, so its result is deleted.</source>
        <translation>分组 %1 已没有行，因此删除其结果。</translation>
    </message>
    <message>
        <source>It is the first row of the group %1.</source>
        <translation>这是分组 %1 的第一行。</translation>
    </message>
    <message>
        <source>The result of the group %1 stays the same.</source>
        <translation>分组 %1 的结果不变。</translation>
    </message>
    <message>
        <source>It is added to the group %1, whose result changes.</source>
        <translation>它被加入分组 %1，结果随之改变。</translation>
    </message>
    <message>
        <source>It is taken out of the group %1, whose result changes.</source>
        <translation>它被移出分组 %1，结果随之改变。</translation>
    </message>
    <message>
        <source>Rows that wait</source>
        <translation>等待中的行</translation>
    </message>
    <message>
        <source>It waits until the watermark reaches %1.</source>
        <translation>它等待水位线到达 %1。</translation>
    </message>
    <message>
        <source>Rows that the watermark has reached, and that go on in order: %1.</source>
        <translation>水位线已到达、按顺序继续传递的行数：%1。</translation>
    </message>
    <message>
        <source>The latest results</source>
        <translation>最新的结果</translation>
    </message>
    <message>
        <source>Rows in a frame</source>
        <translation>窗口帧中的行</translation>
    </message>
    <message>
        <source>It leaves the state, and had no partner.</source>
        <translation>它离开状态，此前没有匹配。</translation>
    </message>
    <message>
        <source>It leaves the state, and takes back what it had made with its partners: %1.</source>
        <translation>它离开状态，并撤回与其匹配行生成的结果，匹配数：%1。</translation>
    </message>
    <message>
        <source>It finds no partner under the key %1.</source>
        <translation>在键 %1 下没有找到匹配。</translation>
    </message>
    <message>
        <source>Partners that it finds under the key %1: %2.</source>
        <translation>在键 %1 下找到的匹配数：%2。</translation>
    </message>
    <message>
        <source>Keys whose state has outlived its time to live, and is gone: %1.</source>
        <translation>状态超过存活时间而被清除的键数：%1。</translation>
    </message>
    <message>
        <source>The row of each key</source>
        <translation>每个键的行</translation>
    </message>
    <message>
        <source>It is the first row of %1.</source>
        <translation>这是 %1 的第一行。</translation>
    </message>
    <message>
        <source>%1 has a later row already.</source>
        <translation>%1 已有更晚的行。</translation>
    </message>
    <message>
        <source>%1 has an earlier row already.</source>
        <translation>%1 已有更早的行。</translation>
    </message>
    <message>
        <source>%1 has this very row already.</source>
        <translation>%1 已有完全相同的行。</translation>
    </message>
    <message>
        <source>It replaces the row of %1.</source>
        <translation>它取代 %1 的行。</translation>
    </message>
    <message>
        <source>The row that it kept for %1 is deleted.</source>
        <translation>为 %1 保留的行被删除。</translation>
    </message>
    <message>
        <source>Rows that are not taken back</source>
        <translation>未撤回的行</translation>
    </message>
    <message>
        <source>It is now the latest row of %1.</source>
        <translation>它现在是 %1 最新的行。</translation>
    </message>
    <message>
        <source>%1 has no row left.</source>
        <translation>%1 已没有行。</translation>
    </message>
    <message>
        <source>The row before it is the latest of %1 again.</source>
        <translation>它之前的行重新成为 %1 最新的行。</translation>
    </message>
    <message>
        <source>%1 has a later row already, which stays.</source>
        <translation>%1 已有更晚的行，该行保持不变。</translation>
    </message>
    <message>
        <source>Left rows</source>
        <translation>左侧行</translation>
    </message>
    <message>
        <source>Right rows</source>
        <translation>右侧行</translation>
    </message>
    <message>
        <source>It has no such row to take back.</source>
        <translation>它没有这样的行可撤回。</translation>
    </message>
    <message>
        <source>%1 got a row whose event time is NULL; filter such rows out, or give them a time with COALESCE</source>
        <translation>%1 收到事件时间为 NULL 的行；请过滤掉这样的行，或用 COALESCE 给它们一个时间</translation>
    </message>
    <message>
        <source>Dropped: the watermark has reached %1 already.</source>
        <translation>已丢弃：水位线已到达 %1。</translation>
    </message>
    <message>
        <source>Dropped: %1 is behind the watermark %2.</source>
        <translation>已丢弃：%1 落后于水位线 %2。</translation>
    </message>
    <message>
        <source>The watermark rises to %1.</source>
        <translation>水位线升至 %1。</translation>
    </message>
    <message>
        <source>%1 has no more events.</source>
        <translation>%1 没有更多事件。</translation>
    </message>
    <message>
        <source>An event arrives from %1.</source>
        <translation>一个事件从 %1 到达。</translation>
    </message>
    <message>
        <source>table &apos;%1&apos; has an event of the kind %2, but its connector and format give only inserts</source>
        <translation>表 &apos;%1&apos; 有种类为 %2 的事件，但它的连接器和格式只给出插入</translation>
    </message>
    <message>
        <source>No reader needs the old row of the update.</source>
        <translation>没有读取方需要这次更新的旧行。</translation>
    </message>
    <message>
        <source>The batch engine has worked out this row.</source>
        <translation>这一行由批引擎算出。</translation>
    </message>
    <message>
        <source>Time moves on, and nothing falls due.</source>
        <translation>时间前进，没有到期的内容。</translation>
    </message>
    <message>
        <source>It passes the change on.</source>
        <translation>它把变更传下去。</translation>
    </message>
    <message>
        <source>Rows that it makes of this one: %1.</source>
        <translation>由这一行生成的行数：%1。</translation>
    </message>
    <message>
        <source>It waits for partners up to %1.</source>
        <translation>它等待直到 %1 的匹配。</translation>
    </message>
    <message>
        <source>Rows that can meet no more partners, and are freed: %1.</source>
        <translation>不可能再有匹配而被释放的行数：%1。</translation>
    </message>
    <message>
        <source>Left rows that wait</source>
        <translation>等待中的左侧行</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>It waits until all versions up to %1 have come.</source>
        <translation>它等待直到 %1 的所有版本到齐。</translation>
    </message>
    <message>
        <source>%1 has no version from %2 on.</source>
        <translation>从 %2 起，%1 没有版本。</translation>
    </message>
    <message>
        <source>It is the version of %1 from %2 on.</source>
        <translation>这是 %1 从 %2 起的版本。</translation>
    </message>
    <message>
        <source>The row of %1 has no version to join.</source>
        <translation>%1 的行没有可连接的版本。</translation>
    </message>
    <message>
        <source>The row of %1 is joined with the version of that time.</source>
        <translation>%1 的行与当时的版本连接。</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>所有行</translation>
    </message>
    <message>
        <source>The rows at the top</source>
        <translation>排在前列的行</translation>
    </message>
    <message>
        <source>It does not reach the top %1.</source>
        <translation>它没有进入前 %1 名。</translation>
    </message>
    <message>
        <source>The top %1 still has room for it.</source>
        <translation>前 %1 名还有它的位置。</translation>
    </message>
    <message>
        <source>It takes place %1, and the rows after it move down.</source>
        <translation>它排到第 %1 名，其后的行依次后移。</translation>
    </message>
    <message>
        <source>It leaves place %1, and the rows after it move up.</source>
        <translation>它离开第 %1 名，其后的行依次前移。</translation>
    </message>
    <message>
        <source>It was not in the top %1.</source>
        <translation>它不在前 %1 名之内。</translation>
    </message>
    <message>
        <source>It stays in place %1.</source>
        <translation>它仍是第 %1 名。</translation>
    </message>
    <message>
        <source>It moves from place %1 to place %2.</source>
        <translation>它从第 %1 名移到第 %2 名。</translation>
    </message>
    <message>
        <source>The results so far</source>
        <translation>目前的结果</translation>
    </message>
    <message>
        <source>It is added to the window %1, which is still open.</source>
        <translation>它被加入尚未关闭的窗口 %1。</translation>
    </message>
    <message>
        <source>Windows that it falls into: %1.</source>
        <translation>它落入的窗口数：%1。</translation>
    </message>
    <message>
        <source>The window %1 closes.</source>
        <translation>窗口 %1 关闭。</translation>
    </message>
    <message>
        <source>Rows of open windows</source>
        <translation>未关闭窗口的行</translation>
    </message>
    <message>
        <source>It is taken out of the window %1, which is still open.</source>
        <translation>它被移出尚未关闭的窗口 %1。</translation>
    </message>
    <message>
        <source>Its window %1 is closed.</source>
        <translation>它的窗口 %1 已关闭。</translation>
    </message>
    <message>
        <source>the events of table &apos;%1&apos; lack its column &apos;%2&apos;%3</source>
        <translation>表 &apos;%1&apos; 的事件缺少列 &apos;%2&apos;%3</translation>
    </message>
    <message>
        <source>, and have a column &apos;%1&apos; that it has not</source>
        <translation>，却有该表没有的列 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has several tables, and events need a file of one</source>
        <translation>&apos;%1&apos; 含有多个表，而事件需要只含一个表的文件</translation>
    </message>
    <message>
        <source>event %1 has %2 values, and the header has %3</source>
        <translation>第 %1 个事件有 %2 个值，而表头有 %3 个</translation>
    </message>
    <message>
        <source>event %1 of table &apos;%2&apos; has &apos;%3&apos; in the column %4, which is no %5%6</source>
        <translation>表 &apos;%2&apos; 的第 %1 个事件在列 %4 中的值是 &apos;%3&apos;，不是 %5%6</translation>
    </message>
    <message>
        <source>; nested values need a JSON file</source>
        <translation>；嵌套值需要 JSON 文件</translation>
    </message>
    <message>
        <source>the join is %1, and such a join keeps its place</source>
        <translation>该连接是 %1，这样的连接保持原位</translation>
    </message>
    <message>
        <source>the Project does more than move columns, or the result would need one of its own</source>
        <translation>该 Project 不只是移动列，或者结果还需要一个自己的 Project</translation>
    </message>
    <message>
        <source>the Aggregate&apos;s grouping sets tell apart columns that the Project makes, or have been expanded</source>
        <translation>该 Aggregate 的分组集区分了 Project 生成的列，或者已被展开</translation>
    </message>
    <message>
        <source>Computed %1 from %2. Flink squares and adds whole numbers in their own type, which can overflow, so here they are widened.</source>
        <translation>由 %2 算出 %1。Flink 在整数自身的类型中求平方并相加，可能溢出，所以这里先加宽类型。</translation>
    </message>
    <message>
        <source>Replaced %1 grouping sets over %2 by an Expand, which copies each row once for each set, and one Aggregate that also groups by the set&apos;s number %3. It gives the grand total even of no rows, which Flink loses.</source>
        <translation>将 %2 上的 %1 个分组集替换为一个 Expand（为每个分组集复制一次每行）和一个同时按分组集编号 %3 分组的 Aggregate。即使没有行，它也给出总计，而 Flink 会丢失总计。</translation>
    </message>
    <message>
        <source>two-phase rank</source>
        <translation>两阶段排名</translation>
    </message>
    <message>
        <source>Each worker keeps its rows up to the rank %1, and only those are shuffled and ranked again.</source>
        <translation>每个工作节点保留排名不超过 %1 的行，只有这些行会被重分区并再次排名。</translation>
    </message>
    <message>
        <source>one-phase rank</source>
        <translation>单阶段排名</translation>
    </message>
    <message>
        <source>If each partition lies on one worker before the local Rank, one Rank does the work of both.</source>
        <translation>如果在局部 Rank 之前每个分区已位于一个工作节点上，一个 Rank 就能完成两者的工作。</translation>
    </message>
    <message>
        <source>it is not known whether the grand total passes the filter</source>
        <translation>无法确定总计行是否通过过滤条件</translation>
    </message>
    <message>
        <source>the MultiJoin is a FULL join, which keeps the rows that fail its condition</source>
        <translation>该 MultiJoin 是 FULL 连接，会保留不满足其条件的行</translation>
    </message>
    <message>
        <source>The input from %1 costs no more than that from %2, so it is the left side of the FULL join.</source>
        <translation>来自 %1 的输入的代价不高于来自 %2 的输入，所以它是 FULL 连接的左侧。</translation>
    </message>
    <message>
        <source>Taking the smallest join at each step orders %1; the joins give about %2 rows in all. Flink grows a tree from each input, which takes too long for so many.</source>
        <translation>每一步选取最小的连接，由此排定 %1 的顺序；这些连接共产生约 %2 行。Flink 从每个输入各生成一棵树，输入这么多时耗时过长。</translation>
    </message>
    <message>
        <source>the MultiJoin already knows which of its columns are used</source>
        <translation>该 MultiJoin 已知道它的哪些列被使用</translation>
    </message>
    <message>
        <source>The projection passes on every column of %1, so it is removed, and a join above can merge with the MultiJoin.</source>
        <translation>该投影原样传递 %1 的每一列，所以被移除，上方的连接因而可以与 MultiJoin 合并。</translation>
    </message>
    <message>
        <source>The MultiJoin of %1 learns that %2 of its %3 columns are used above it.</source>
        <translation>%1 的 MultiJoin 得知它的 %3 列中有 %2 列在上方被使用。</translation>
    </message>
    <message>
        <source>the operation compares whole rows; Flink moves the projection all the same, and then compares too few columns</source>
        <translation>该运算比较整行；Flink 仍然移动投影，因而比较的列过少</translation>
    </message>
    <message>
        <source>it is not the last of several windows of one select list</source>
        <translation>它不是同一选择列表中多个窗口的最后一个</translation>
    </message>
    <message>
        <source>the windows are in order already</source>
        <translation>这些窗口已经有序</translation>
    </message>
    <message>
        <source>The %1 windows are sorted by their keys, so that neighbours can share a shuffle or a sort.</source>
        <translation>%1 个窗口按各自的键排序，使相邻窗口可以共用一次重分区或排序。</translation>
    </message>
    <message>
        <source>the rank is not delivered, or the Calc reads it</source>
        <translation>排名未被输出，或者 Calc 读取了它</translation>
    </message>
    <message>
        <source>Nothing reads the rank of the rows from %1, so the Rank no longer delivers it.</source>
        <translation>没有算子读取来自 %1 的行的排名，所以 Rank 不再输出它。</translation>
    </message>
    <message>
        <source>a batch plan has a Rank only for RANK, up to a positive constant</source>
        <translation>批计划只对上限为正常量的 RANK 使用 Rank</translation>
    </message>
    <message>
        <source>An empty input adds nothing to a UNION, so the distinct rows from %1 remain. Flink keeps their duplicates.</source>
        <translation>空输入不会给 UNION 增加任何行，所以只剩下来自 %1 的不重复的行。Flink 会保留其中的重复行。</translation>
    </message>
    <message>
        <source>The condition %1 is simplified to %2. Flink takes a value to equal itself even where it is NULL, and so keeps too many rows.</source>
        <translation>条件 %1 被简化为 %2。Flink 认为一个值即使为 NULL 也等于自身，因而保留了过多的行。</translation>
    </message>
    <message>
        <source>the Sort has a limit, or its input is not known to be in its order</source>
        <translation>该 Sort 带有行数限制，或者不能确定其输入已是该顺序</translation>
    </message>
    <message>
        <source>The rows already come in the order %1, so they are not sorted again.</source>
        <translation>这些行已按 %1 的顺序到达，所以不再排序。</translation>
    </message>
    <message>
        <source>The %1 subqueries are joined to %2, each with its own counts. Flink reads the first one&apos;s for all of them, and so can lose rows.</source>
        <translation>%1 个子查询与 %2 连接，各自使用自己的计数。Flink 对所有子查询都读取第一个的计数，因而可能丢行。</translation>
    </message>
    <message>
        <source>The subquery of EXISTS always has a row, so it need not run.</source>
        <translation>EXISTS 的子查询总有一行，所以无需运行。</translation>
    </message>
    <message>
        <source>The subquery of EXISTS never has a row, so it need not run.</source>
        <translation>EXISTS 的子查询从来没有行，所以无需运行。</translation>
    </message>
    <message>
        <source>The subquery on %1 now runs once for all rows of %2, and still reads the query around that. Flink takes that query&apos;s column for one of %2, and joins on it.</source>
        <translation>%1 上的子查询现在对 %2 的所有行只运行一次，并且仍读取更外层的查询。Flink 把那个查询的列误当作 %2 的列，并按它连接。</translation>
    </message>
    <message>
        <source>The subquery on %1 now runs once, and a join on %3 hands each row of %2 its part. Flink joins with =, and so gives a row with NULL there no part.</source>
        <translation>%1 上的子查询现在只运行一次，按 %3 的连接把各自的部分交给 %2 的每一行。Flink 用 = 连接，所以该处为 NULL 的行得不到任何部分。</translation>
    </message>
    <message>
        <source>The subquery on %1 now runs once, and a join on %3 hands each row of %2 its part. A row without one gets the count 0, where Flink leaves NULL.</source>
        <translation>%1 上的子查询现在只运行一次，按 %3 的连接把各自的部分交给 %2 的每一行。没有对应部分的行得到计数 0，而 Flink 留下 NULL。</translation>
    </message>
    <message>
        <source>The subquery on %1 now runs once, over the distinct values of %3, and a join on them hands each row of %2 its part.</source>
        <translation>%1 上的子查询现在只在 %3 的不同取值上运行一次，按这些值的连接把各自的部分交给 %2 的每一行。</translation>
    </message>
    <message>
        <source>the outer joins of a MultiJoin depend on each other</source>
        <translation>MultiJoin 的外连接相互依赖</translation>
    </message>
    <message>
        <source>Flink&apos;s plan has a cross join of about %1 rows. The result comes from the plan that join reorder gives, which avoids it.</source>
        <translation>Flink 的计划含有一个约 %1 行的交叉连接。结果来自连接重排序给出的计划，它避免了该连接。</translation>
    </message>
    <message>
        <source>no input is a projection of a join that can be computed later</source>
        <translation>没有哪个输入是位于连接之上且可以推迟计算的投影</translation>
    </message>
    <message>
        <source>A projection moves above the join of %1, so that the joins can be reordered together.</source>
        <translation>一个投影移到了 %1 的连接之上，使这些连接可以一起重排。</translation>
    </message>
</context>
<context>
    <name>Rule</name>
    <message>
        <source>Meets a parent&apos;s demand for a distribution or an order: with an Exchange or a Sort on top of an operator, or with a copy of the operator that passes the demand on to its inputs.</source>
        <translation>满足父节点对数据分布或顺序的要求：在算子之上加 Exchange 或 Sort，或者复制该算子，把要求传给它的输入。</translation>
    </message>
    <message>
        <source>An Exchange and a Sort change where rows are and in which order, never which rows there are.</source>
        <translation>Exchange 和 Sort 只改变行的位置和顺序，从不改变有哪些行。</translation>
    </message>
    <message>
        <source>The operator already delivers what is demanded. The rule has no step of its own: it is the stage `satisfyTraits` of the operator&apos;s step.</source>
        <translation>算子已经满足了要求。该规则没有自己的步骤：它是算子所在步骤的 `satisfyTraits` 环节。</translation>
    </message>
    <message>
        <source>the distribution and order that the parent demands</source>
        <translation>父节点要求的分布和顺序</translation>
    </message>
    <message>
        <source>whether the operator passes that demand on to its inputs</source>
        <translation>算子是否把该要求传给其输入</translation>
    </message>
    <message>
        <source>the Exchange or Sort that goes on top to meet it</source>
        <translation>为满足要求而加在上方的 Exchange 或 Sort</translation>
    </message>
    <message>
        <source>the operator&apos;s estimated rows</source>
        <translation>算子的估计行数</translation>
    </message>
    <message>
        <source>its own cpu cost</source>
        <translation>自身的 CPU 代价</translation>
    </message>
    <message>
        <source>its own disk cost</source>
        <translation>自身的磁盘代价</translation>
    </message>
    <message>
        <source>its own memory cost</source>
        <translation>自身的内存代价</translation>
    </message>
    <message>
        <source>in a choice, each alternative&apos;s cost with its inputs</source>
        <translation>在选择步骤中，各候选方案含输入的代价</translation>
    </message>
    <message>
        <source>in a choice, the alternative that wins</source>
        <translation>在选择步骤中，胜出的候选方案</translation>
    </message>
    <message>
        <source>the present plan&apos;s cost, where cost decides</source>
        <translation>当前计划的代价（在由代价决定时）</translation>
    </message>
    <message>
        <source>the cost after the rewrite</source>
        <translation>改写之后的代价</translation>
    </message>
    <message>
        <source>the join&apos;s type</source>
        <translation>连接类型</translation>
    </message>
    <message>
        <source>the equalities between a bare left column and a bare right one</source>
        <translation>左侧单纯列与右侧单纯列之间的等式</translation>
    </message>
    <message>
        <source>the other conjuncts, which stay as they are</source>
        <translation>其余的合取项，保持不变</translation>
    </message>
    <message>
        <source>the groups of equal columns with two or more on the side to filter</source>
        <translation>在待过滤一侧有两列或更多列的等价组</translation>
    </message>
    <message>
        <source>the other groups</source>
        <translation>其余的组</translation>
    </message>
    <message>
        <source>the equalities that stay in the join</source>
        <translation>留在连接中的等式</translation>
    </message>
    <message>
        <source>the equalities that filter one input</source>
        <translation>用于过滤一个输入的等式</translation>
    </message>
    <message>
        <source>the join that results</source>
        <translation>得到的连接</translation>
    </message>
    <message>
        <source>Equality transfer for LEFT, RIGHT and ANTI joins, which no rule of Flink&apos;s does. Where two columns of the side that is not preserved must equal the same column, it filters that side and keeps one join key.</source>
        <translation>针对 LEFT、RIGHT 和 ANTI 连接的等值传递，Flink 没有这样的规则。当非保留侧的两列必须等于同一列时，它过滤该侧，并只保留一个连接键。</translation>
    </message>
    <message>
        <source>A row of that side that fails the filter could match nothing, and such a row has no effect on these joins.</source>
        <translation>该侧未通过过滤的行本来就无法匹配，而这样的行对这些连接没有影响。</translation>
    </message>
    <message>
        <source>The join is not LEFT, RIGHT or ANTI, or no group of equal columns has two columns of the side that is not preserved.</source>
        <translation>连接不是 LEFT、RIGHT 或 ANTI，或没有哪个等价组含有非保留侧的两列。</translation>
    </message>
    <message>
        <source>Replaces a correlated COUNT by a join with the counts grouped by the correlation key: the classic COUNT bug.</source>
        <translation>把关联的 COUNT 替换为与按关联键分组的计数的连接：经典的 COUNT 缺陷。</translation>
    </message>
    <message>
        <source>It is not: an outer row without partners has no group, so its count comes out as NULL instead of 0.</source>
        <translation>并不安全：没有匹配行的外层行没有对应的组，其计数会成为 NULL 而不是 0。</translation>
    </message>
    <message>
        <source>The subquery is not a COUNT without GROUP BY, or it reads the outer row in anything but the equalities of its WHERE.</source>
        <translation>子查询不是无 GROUP BY 的 COUNT，或它在 WHERE 的等式之外还读取外层行。</translation>
    </message>
    <message>
        <source>the subquery&apos;s side of each equality with the outer row</source>
        <translation>与外层行的每个等式中属于子查询的一侧</translation>
    </message>
    <message>
        <source>the join that replaces the Correlate</source>
        <translation>取代 Correlate 的连接</translation>
    </message>
    <message>
        <source>Transfers equalities into the left input of a LEFT join, as if the join were inner.</source>
        <translation>把等式传递到 LEFT 连接的左输入中，就像该连接是内连接一样。</translation>
    </message>
    <message>
        <source>It is not: a left row that fails the new filter is lost, where the join would have padded it with NULLs.</source>
        <translation>并不安全：未通过新过滤器的左侧行会丢失，而连接本应为它补 NULL。</translation>
    </message>
    <message>
        <source>The join is not LEFT, or no group of equal columns has two columns of the left input.</source>
        <translation>连接不是 LEFT，或没有哪个等价组含有左输入的两列。</translation>
    </message>
    <message>
        <source>Plans NOT IN as a plain anti join on equality, as if it were NOT EXISTS.</source>
        <translation>把 NOT IN 规划为普通的等值反连接，就像它是 NOT EXISTS 一样。</translation>
    </message>
    <message>
        <source>It is not: a NULL on either side makes NOT IN unknown, which removes the row, and the plain anti join keeps it.</source>
        <translation>并不安全：任一侧的 NULL 都会使 NOT IN 的结果为未知，从而去掉该行，而普通反连接会保留它。</translation>
    </message>
    <message>
        <source>The join is not ANTI, or its condition has none of the null tests that NOT IN brings.</source>
        <translation>连接不是 ANTI，或其条件中没有 NOT IN 带来的空值检验。</translation>
    </message>
    <message>
        <source>the condition without its null tests</source>
        <translation>去掉空值检验之后的条件</translation>
    </message>
    <message>
        <source>Pushes a WHERE conjunct into the side of an outer join that is padded with NULLs, and keeps the join outer.</source>
        <translation>把 WHERE 的合取项下推到外连接中补 NULL 的一侧，且连接仍为外连接。</translation>
    </message>
    <message>
        <source>It is not: a row whose partners are all filtered away comes back padded, where WHERE would have removed it.</source>
        <translation>并不安全：匹配行全被过滤掉的行会补上 NULL 再次出现，而 WHERE 本应去掉它。</translation>
    </message>
    <message>
        <source>The join pads neither side with NULLs, or no conjunct reads only a side that it pads.</source>
        <translation>连接的两侧都不补 NULL，或没有合取项只读取补 NULL 的一侧。</translation>
    </message>
    <message>
        <source>the conjuncts that move into the padded side</source>
        <translation>移入补 NULL 一侧的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that stay above the join</source>
        <translation>留在连接之上的合取项</translation>
    </message>
    <message>
        <source>Computes a scalar subquery&apos;s value from its aggregates above the Correlate, and reads a NULL COUNT as 0. The outer join that will replace the Correlate gives NULL for a row without partners.</source>
        <translation>在 Correlate 之上由聚合结果计算标量子查询的值，并把为 NULL 的 COUNT 读作 0。将要取代 Correlate 的外连接会对没有匹配行的行给出 NULL。</translation>
    </message>
    <message>
        <source>An aggregate without GROUP BY gives exactly one row for each outer row, so it makes no difference on which side of the Correlate the value is computed.</source>
        <translation>无 GROUP BY 的聚合对每个外层行恰好给出一行，因此在 Correlate 的哪一侧计算该值没有区别。</translation>
    </message>
    <message>
        <source>The Correlate is not that of a scalar subquery, the subquery does not end in an aggregate without GROUP BY, or its value is a window function.</source>
        <translation>Correlate 并非来自标量子查询，子查询不以无 GROUP BY 的聚合结束，或其值是窗口函数。</translation>
    </message>
    <message>
        <source>whether the subquery has a COUNT</source>
        <translation>子查询是否含有 COUNT</translation>
    </message>
    <message>
        <source>the subquery&apos;s value, as the Project above computes it</source>
        <translation>子查询的值，由上方的 Project 计算</translation>
    </message>
    <message>
        <source>Rewrites calls such as COUNT(DISTINCT x) as two Aggregates without DISTINCT. Only in batch mode.</source>
        <translation>把 COUNT(DISTINCT x) 之类的调用改写为两个不带 DISTINCT 的 Aggregate。仅用于批模式。</translation>
    </message>
    <message>
        <source>Grouping by the keys and the argument leaves each value once in each group, which is what DISTINCT asks for.</source>
        <translation>按键和参数分组后，每个值在每组中只剩一个，这正是 DISTINCT 所要求的。</translation>
    </message>
    <message>
        <source>The Aggregate has no DISTINCT call or still has grouping sets, or the mode is streaming.</source>
        <translation>Aggregate 没有 DISTINCT 调用或仍有分组集，或当前为流模式。</translation>
    </message>
    <message>
        <source>the calls with DISTINCT</source>
        <translation>带 DISTINCT 的调用</translation>
    </message>
    <message>
        <source>the lower Aggregate&apos;s grouping sets, one for each kind of call</source>
        <translation>下层 Aggregate 的分组集，每类调用一个</translation>
    </message>
    <message>
        <source>Computes COUNT, SUM, MIN and MAX on each input of an inner join first, if that costs less, as when the join multiplies the rows.</source>
        <translation>如果代价更低（例如连接使行数成倍增加时），先在内连接的每个输入上计算 COUNT、SUM、MIN 和 MAX。</translation>
    </message>
    <message>
        <source>Rows with equal join keys meet the same rows, so a side&apos;s sum or count is multiplied by the number of its partners; a minimum or maximum is not changed by repeats.</source>
        <translation>连接键相同的行会遇到相同的行，因此一侧的和或计数乘以其匹配行数即可；最小值和最大值不受重复影响。</translation>
    </message>
    <message>
        <source>The input is not an inner join on equalities alone, the Aggregate has grouping sets, a call cannot be computed side by side, both inputs are unique already, or the result would not cost less.</source>
        <translation>输入不是仅含等式的内连接，Aggregate 有分组集，某个调用无法在两侧分别计算，两个输入都已唯一，或结果的代价不会更低。</translation>
    </message>
    <message>
        <source>the group keys, as columns of the Project&apos;s input</source>
        <translation>分组键，以 Project 输入的列表示</translation>
    </message>
    <message>
        <source>the group keys and join keys, by which each input is grouped</source>
        <translation>分组键和连接键，各输入按它们分组</translation>
    </message>
    <message>
        <source>whether each group is one row of the new join, so that no Aggregate is needed above it</source>
        <translation>每组是否恰为新连接的一行，从而其上不再需要 Aggregate</translation>
    </message>
    <message>
        <source>Lets an Aggregate read the input of a Project that only picks columns, unless the narrower rows are worth the Project&apos;s cost.</source>
        <translation>让 Aggregate 直接读取仅选取列的 Project 的输入，除非行变窄的收益抵得上 Project 的代价。</translation>
    </message>
    <message>
        <source>The Aggregate reads the same values from other positions.</source>
        <translation>Aggregate 只是从别的位置读取同样的值。</translation>
    </message>
    <message>
        <source>Removes constant group keys from an aggregate, and puts them back in a projection above it.</source>
        <translation>从聚合中去掉常量分组键，再在其上方的投影中补回。</translation>
    </message>
    <message>
        <source>A constant does not tell any two rows apart. One key always stays, so an empty input still gives no group.</source>
        <translation>常量无法区分任何两行。总会留下一个键，因此空输入仍然不产生分组。</translation>
    </message>
    <message>
        <source>It is not a plain GROUP BY of two or more keys, or no key is a literal.</source>
        <translation>它不是含两个或更多键的普通 GROUP BY，或没有哪个键是字面量。</translation>
    </message>
    <message>
        <source>the keys that are literals, and are removed</source>
        <translation>是字面量因而被去掉的键</translation>
    </message>
    <message>
        <source>Computes AVG, SUM, variances and standard deviations from sums and counts: the last two always, unless they are of floating-point numbers, and otherwise if sharing the sums and counts costs less.</source>
        <translation>由和与计数计算 AVG、SUM、方差和标准差：后两者只要不是浮点数就总是改写，其余则在共用和与计数的代价更低时改写。</translation>
    </message>
    <message>
        <source>These are the functions&apos; defining formulas. $SUM0 gives 0 for no values, so a count of 0 brings back the NULL.</source>
        <translation>这些正是各函数的定义式。$SUM0 在没有值时给出 0，因此计数为 0 时再还原为 NULL。</translation>
    </message>
    <message>
        <source>The Aggregate has no AVG, no SUM, and no variance or standard deviation of exact numbers. For AVG and SUM it also declines if the result would not cost less.</source>
        <translation>Aggregate 没有 AVG、SUM，也没有精确数值的方差或标准差。对 AVG 和 SUM，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>the Aggregate&apos;s calls as they were</source>
        <translation>Aggregate 原来的调用</translation>
    </message>
    <message>
        <source>the sums and counts that replace them</source>
        <translation>取代它们的求和与计数</translation>
    </message>
    <message>
        <source>Drops the group keys that other keys determine, as a primary key does its table&apos;s columns, and carries them along as AUXILIARY_GROUP calls. Only in batch mode.</source>
        <translation>去掉由其他键决定的分组键（如主键决定其表的各列），并以 AUXILIARY_GROUP 调用的形式携带它们。仅用于批模式。</translation>
    </message>
    <message>
        <source>Rows that agree in the remaining keys agree in the dropped ones, so the groups are the same.</source>
        <translation>在剩余键上相同的行，在被去掉的键上也相同，因此分组不变。</translation>
    </message>
    <message>
        <source>No key is known to be determined by the others, the Aggregate has grouping sets or a DISTINCT call, or the mode is streaming.</source>
        <translation>没有哪个键已知可由其他键决定，Aggregate 有分组集或 DISTINCT 调用，或当前为流模式。</translation>
    </message>
    <message>
        <source>the group keys</source>
        <translation>分组键</translation>
    </message>
    <message>
        <source>those of them that determine the rest</source>
        <translation>其中能决定其余键的那些</translation>
    </message>
    <message>
        <source>Replaces an Aggregate whose keys are unique in its input by a projection.</source>
        <translation>把键在输入中已唯一的 Aggregate 替换为投影。</translation>
    </message>
    <message>
        <source>Each group has one row, and the SUM, MIN or MAX of one value is that value.</source>
        <translation>每组只有一行，而一个值的 SUM、MIN 或 MAX 就是它本身。</translation>
    </message>
    <message>
        <source>The keys are not known to be unique, there are no keys, there are grouping sets, or a call is anything but SUM, MIN or MAX without FILTER.</source>
        <translation>无法确定键唯一，没有键，存在分组集，或某个调用不是不带 FILTER 的 SUM、MIN 或 MAX。</translation>
    </message>
    <message>
        <source>whether no two input rows have the same keys</source>
        <translation>是否没有两个输入行的键相同</translation>
    </message>
    <message>
        <source>Drops a DISTINCT from an input of a UNION ALL that has a DISTINCT above it.</source>
        <translation>当 UNION ALL 之上有 DISTINCT 时，去掉其输入中的 DISTINCT。</translation>
    </message>
    <message>
        <source>An Aggregate without calls gives the same groups however often a row occurs.</source>
        <translation>无论一行出现多少次，没有调用的 Aggregate 给出的分组都相同。</translation>
    </message>
    <message>
        <source>The input is not a UNION ALL, the upper Aggregate has calls, or no input of the union only removes duplicates.</source>
        <translation>输入不是 UNION ALL，上层 Aggregate 有调用，或并集的输入中没有只做去重的。</translation>
    </message>
    <message>
        <source>the Aggregate that is dropped</source>
        <translation>被去掉的 Aggregate</translation>
    </message>
    <message>
        <source>Each column that the upper operator reads is replaced by the expression that computed it, and a row must pass both conditions. A Calc computes its outputs only for the rows that it keeps.</source>
        <translation>上层算子读取的每一列都换成了计算它的表达式，且行必须同时通过两个条件。Calc 只为它保留的行计算输出。</translation>
    </message>
    <message>
        <source>Merging would compute a random value twice, or make the expressions much larger.</source>
        <translation>合并会使随机值被计算两次，或使表达式大得多。</translation>
    </message>
    <message>
        <source>the expressions that result</source>
        <translation>得到的表达式</translation>
    </message>
    <message>
        <source>the condition that results</source>
        <translation>得到的条件</translation>
    </message>
    <message>
        <source>Merges two Calcs into one, and simplifies its condition.</source>
        <translation>把两个 Calc 合为一个，并化简其条件。</translation>
    </message>
    <message>
        <source>Merges a Project into the Calc below it.</source>
        <translation>把 Project 并入其下方的 Calc。</translation>
    </message>
    <message>
        <source>Casts each input of a set operation to the types of its result.</source>
        <translation>把集合运算的每个输入转换为其结果的类型。</translation>
    </message>
    <message>
        <source>The set operation would have converted the values to those types anyway.</source>
        <translation>集合运算本来也会把值转换为这些类型。</translation>
    </message>
    <message>
        <source>It is another kind of set operation, or all inputs already have the result&apos;s types.</source>
        <translation>这是另一种集合运算，或所有输入都已具有结果的类型。</translation>
    </message>
    <message>
        <source>the columns whose type differs in some input</source>
        <translation>在某个输入中类型不同的列</translation>
    </message>
    <message>
        <source>Turns four or more comparisons of one expression with constants into IN or NOT IN; for a floating-point expression, twenty.</source>
        <translation>把同一表达式与常量的四次或更多次比较变为 IN 或 NOT IN；对浮点表达式则需二十次。</translation>
    </message>
    <message>
        <source>SQL defines IN as that OR of equalities, and NOT IN as that AND of inequalities.</source>
        <translation>SQL 正是把 IN 定义为这些等式的 OR，把 NOT IN 定义为这些不等式的 AND。</translation>
    </message>
    <message>
        <source>No expression is compared with enough constants.</source>
        <translation>没有表达式与足够多的常量比较。</translation>
    </message>
    <message>
        <source>the expressions that are compared with a list</source>
        <translation>与列表比较的表达式</translation>
    </message>
    <message>
        <source>Turns the Correlate of `JOIN … FOR SYSTEM_TIME AS OF` a processing time into an ordinary join with the table&apos;s Snapshot, so that the rules for joins apply to it.</source>
        <translation>把按处理时间的 `JOIN … FOR SYSTEM_TIME AS OF` 的 Correlate 变为与该表 Snapshot 的普通连接，使连接的各项规则对它适用。</translation>
    </message>
    <message>
        <source>As of processing time, every left row sees the table as it is now. Only the condition depends on the left row, and a join tests it just as well.</source>
        <translation>按处理时间，每个左侧行看到的都是表的当前状态。只有条件依赖于左侧行，而连接同样可以检验它。</translation>
    </message>
    <message>
        <source>the new join&apos;s condition</source>
        <translation>新连接的条件</translation>
    </message>
    <message>
        <source>Rewrites GROUPING SETS, ROLLUP and CUBE as an Expand and a plain Aggregate.</source>
        <translation>把 GROUPING SETS、ROLLUP 和 CUBE 改写为一个 Expand 和一个普通的 Aggregate。</translation>
    </message>
    <message>
        <source>Each copy of a row has NULL in the keys that its set lacks, and $e keeps the sets&apos; groups apart. Unlike Flink&apos;s, the Aggregate delivers the grand total of an empty input too.</source>
        <translation>行的每个副本在其分组集所缺的键上为 NULL，而 $e 使各分组集的组互不混淆。与 Flink 不同，这里的 Aggregate 对空输入也会给出总计行。</translation>
    </message>
    <message>
        <source>The Aggregate has no grouping sets and no GROUPING call.</source>
        <translation>Aggregate 没有分组集，也没有 GROUPING 调用。</translation>
    </message>
    <message>
        <source>the keys of each grouping set</source>
        <translation>每个分组集的键</translation>
    </message>
    <message>
        <source>Moves conjuncts at a join as far down as is safe, during decorrelation. Unlike the rules of predicate_pushdown, it does not copy a condition on one side&apos;s keys to the other side.</source>
        <translation>在解关联期间，把连接处的合取项在安全的前提下尽量下推。与 predicate_pushdown 的规则不同，它不会把一侧键上的条件复制到另一侧。</translation>
    </message>
    <message>
        <source>No conjunct can move: each draws random values, is already as far down as it can be, or must see rows that the join pads or keeps.</source>
        <translation>没有合取项可以移动：它们或抽取随机值，或已处于最低位置，或必须看到连接补 NULL 或保留的行。</translation>
    </message>
    <message>
        <source>Moves the conjuncts of a filter that read only group keys below the aggregate.</source>
        <translation>把过滤器中只读取分组键的合取项移到聚合之下。</translation>
    </message>
    <message>
        <source>All rows of a group have the same keys, so such a test keeps or removes whole groups.</source>
        <translation>同组所有行的键都相同，因此这样的检验总是保留或去掉整组。</translation>
    </message>
    <message>
        <source>The aggregate has a grand total, or no deterministic conjunct reads only columns that every group is grouped by. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>聚合含有总计行，或没有确定性的合取项只读取每个分组都具有的分组列。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>the conjuncts that move below the aggregate</source>
        <translation>移到聚合之下的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that stay above it</source>
        <translation>留在其上的合取项</translation>
    </message>
    <message>
        <source>Moves the conjuncts that read only one input of a Correlate into that input.</source>
        <translation>把只读取 Correlate 一个输入的合取项移入该输入。</translation>
    </message>
    <message>
        <source>A row that fails the conjunct would fail it above too. Nothing moves into an input that is padded with NULLs, where a removed row would come back as padding.</source>
        <translation>未通过该合取项的行在上方同样通不过。不会向补 NULL 的输入移入任何条件，因为在那里去掉的行会以补 NULL 的形式再次出现。</translation>
    </message>
    <message>
        <source>No deterministic conjunct reads only an input that is never padded with NULLs.</source>
        <translation>没有确定性的合取项只读取从不补 NULL 的输入。</translation>
    </message>
    <message>
        <source>the conjuncts that move into the left input</source>
        <translation>移入左输入的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that move into the right input</source>
        <translation>移入右输入的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that stay above the Correlate</source>
        <translation>留在 Correlate 之上的合取项</translation>
    </message>
    <message>
        <source>Moves each conjunct of a filter into the join below it, or on into the input that it reads, and repeats a test of a join key on the other input. An outer join whose padded rows the filter rejects becomes an inner one.</source>
        <translation>把过滤器的每个合取项移入其下方的连接，或继续移入它所读取的输入，并把对连接键的检验复制到另一个输入。若过滤器会拒绝外连接补了 NULL 的行，该外连接就变为内连接。</translation>
    </message>
    <message>
        <source>A conjunct that reads one input gives the same answer before the join as after it, as long as the join never pads that input with NULLs. Rows that join have equal keys, so they pass the same tests of them.</source>
        <translation>只要连接从不为某个输入补 NULL，只读取该输入的合取项在连接前后的结果就相同。能连接上的行键值相等，因此对键的检验结果也相同。</translation>
    </message>
    <message>
        <source>No conjunct can move, because the filter draws random values or must see the rows that an outer join pads with NULLs. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>没有合取项可以移动，因为过滤器抽取随机值，或必须看到外连接补了 NULL 的行。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>Moves each conjunct of a join&apos;s condition that reads only one input into a filter on that input.</source>
        <translation>把连接条件中只读取一个输入的合取项移到该输入的过滤器中。</translation>
    </message>
    <message>
        <source>A row that fails such a conjunct finds no partner, so it can be dropped early, unless the join keeps that input&apos;s rows without one.</source>
        <translation>未通过这种合取项的行找不到匹配行，因此可以提前去掉，除非连接会保留该输入中没有匹配的行。</translation>
    </message>
    <message>
        <source>No deterministic conjunct reads only an input whose rows the join drops when they find no partner.</source>
        <translation>没有确定性的合取项只读取未匹配行会被连接丢弃的那种输入。</translation>
    </message>
    <message>
        <source>Makes one filter of two, and simplifies its condition.</source>
        <translation>把两个过滤器合为一个，并化简其条件。</translation>
    </message>
    <message>
        <source>A row passes both filters exactly when it passes the AND of their conditions.</source>
        <translation>一行能通过两个过滤器，当且仅当它能通过两个条件的 AND。</translation>
    </message>
    <message>
        <source>Never.</source>
        <translation>从不放弃。</translation>
    </message>
    <message>
        <source>the lower filter&apos;s condition, and the upper one&apos;s</source>
        <translation>下层过滤器的条件和上层过滤器的条件</translation>
    </message>
    <message>
        <source>Merges a filter into the MultiJoin below it.</source>
        <translation>把过滤器并入其下方的 MultiJoin。</translation>
    </message>
    <message>
        <source>A MultiJoin&apos;s condition holds for each of its result rows, padded ones included.</source>
        <translation>MultiJoin 的条件对其每个结果行都成立，包括补了 NULL 的行。</translation>
    </message>
    <message>
        <source>the filter&apos;s condition, which the MultiJoin takes over</source>
        <translation>过滤器的条件，由 MultiJoin 接管</translation>
    </message>
    <message>
        <source>Moves a filter below a projection, writing the projection&apos;s expressions into its condition.</source>
        <translation>把过滤器移到投影之下，并把投影的表达式代入其条件。</translation>
    </message>
    <message>
        <source>A projection delivers one row for each that it gets, and the condition computes the same values from that row.</source>
        <translation>投影每接收一行就输出一行，而条件由该行算出的值不变。</translation>
    </message>
    <message>
        <source>The projection has a window function, or the condition is correlated, reads a random value or would repeat large expressions. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>投影中有窗口函数，或条件是关联的、读取随机值或会重复大表达式。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>the condition, as it reads the projection&apos;s input</source>
        <translation>改为读取投影输入之后的条件</translation>
    </message>
    <message>
        <source>Copies a filter over a UNION, INTERSECT or EXCEPT onto each of its inputs.</source>
        <translation>把 UNION、INTERSECT 或 EXCEPT 之上的过滤器复制到它的每个输入上。</translation>
    </message>
    <message>
        <source>Equal rows pass or fail together, so a row is removed from all inputs or from none.</source>
        <translation>相同的行要么都通过，要么都不通过，因此一行要么从所有输入中去掉，要么都不去掉。</translation>
    </message>
    <message>
        <source>The condition draws random values. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>条件抽取随机值。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>the condition that each input gets</source>
        <translation>每个输入得到的条件</translation>
    </message>
    <message>
        <source>Where a join&apos;s condition makes three or more columns equal, keeps one equality between the inputs as the join key, and turns the others into equalities within one input. Another rule then pushes those below the join.</source>
        <translation>当连接条件使三列或更多列相等时，只保留两个输入之间的一个等式作为连接键，并把其余的变为同一输入内部的等式。随后由另一条规则把它们下推到连接之下。</translation>
    </message>
    <message>
        <source>Equality is transitive: a = b AND a = c holds for exactly the rows for which a = b AND b = c does.</source>
        <translation>相等具有传递性：满足 a = b AND a = c 的行，恰好就是满足 a = b AND b = c 的行。</translation>
    </message>
    <message>
        <source>The join is not INNER or SEMI, no conjunct equates a bare left column with a right one of the same type, or every group of equal columns has only two.</source>
        <translation>连接不是 INNER 或 SEMI，没有合取项使左侧单纯列与同类型的右侧单纯列相等，或每个等价组都只有两列。</translation>
    </message>
    <message>
        <source>the groups of three or more equal columns</source>
        <translation>含三列或更多列的等价组</translation>
    </message>
    <message>
        <source>the groups of two equal columns</source>
        <translation>只含两列的等价组</translation>
    </message>
    <message>
        <source>a group&apos;s columns from the left input</source>
        <translation>一个组中来自左输入的列</translation>
    </message>
    <message>
        <source>a group&apos;s columns from the right input</source>
        <translation>一个组中来自右输入的列</translation>
    </message>
    <message>
        <source>the equalities within each input, and one between the inputs for each group</source>
        <translation>各输入内部的等式，以及每组一个跨输入的等式</translation>
    </message>
    <message>
        <source>Casts the two columns of an equality in a join&apos;s condition to one type, so that equal values hash alike.</source>
        <translation>把连接条件中等式两边的列转换为同一类型，使相等的值具有相同的哈希值。</translation>
    </message>
    <message>
        <source>The comparison would have converted both values to that type anyway.</source>
        <translation>比较运算本来也会把两个值转换为该类型。</translation>
    </message>
    <message>
        <source>No conjunct equates two columns of different types.</source>
        <translation>没有合取项使两个不同类型的列相等。</translation>
    </message>
    <message>
        <source>the equalities between columns of different types</source>
        <translation>不同类型的列之间的等式</translation>
    </message>
    <message>
        <source>From an OR in an inner join&apos;s condition that reads both inputs, derives a condition on each input alone, which can be pushed below the join.</source>
        <translation>从内连接条件中同时读取两个输入的 OR，推导出只针对单个输入的条件，以便下推到连接之下。</translation>
    </message>
    <message>
        <source>The OR stays, and the new conditions follow from it, so they reject no row that it accepts.</source>
        <translation>OR 仍然保留，而新条件由它推出，因此不会拒绝它所接受的任何行。</translation>
    </message>
    <message>
        <source>The join is not INNER, its condition has no OR whose branches all test the same input, or it already has all that follows from its ORs.</source>
        <translation>连接不是 INNER，其条件中没有各分支都检验同一输入的 OR，或条件已包含由其 OR 推出的全部内容。</translation>
    </message>
    <message>
        <source>what each OR demands of one input alone</source>
        <translation>每个 OR 对单个输入的要求</translation>
    </message>
    <message>
        <source>Puts IS NOT NULL on each key of an inner join that has more NULLs than table.optimizer.join.null-filter-threshold, so that they do not all land on one worker.</source>
        <translation>对内连接中 NULL 个数超过 table.optimizer.join.null-filter-threshold 的每个键加上 IS NOT NULL，以免这些行全都落到同一个工作节点上。</translation>
    </message>
    <message>
        <source>NULL equals nothing, so an inner join drops those rows anyway.</source>
        <translation>NULL 不等于任何值，因此内连接本来也会丢弃这些行。</translation>
    </message>
    <message>
        <source>The join is not INNER, it has no keys that are compared with =, or no key is known to have more NULLs than the threshold.</source>
        <translation>连接不是 INNER，没有用 = 比较的键，或没有哪个键的 NULL 个数已知超过阈值。</translation>
    </message>
    <message>
        <source>the estimated number of NULLs in a key</source>
        <translation>某个键中 NULL 的估计个数</translation>
    </message>
    <message>
        <source>the keys that get IS NOT NULL</source>
        <translation>加上 IS NOT NULL 的键</translation>
    </message>
    <message>
        <source>Computes the operands of an equality between a join&apos;s inputs in projections below it, so that they can serve as join keys. A projection above drops the new columns.</source>
        <translation>在连接之下的投影中计算两个输入之间等式的操作数，使它们可以用作连接键。上方的投影再丢弃这些新列。</translation>
    </message>
    <message>
        <source>Each operand reads only one input, so its value does not depend on the row&apos;s partner.</source>
        <translation>每个操作数只读取一个输入，因此它的值与该行的匹配行无关。</translation>
    </message>
    <message>
        <source>Every equality between the two inputs already compares bare columns.</source>
        <translation>两个输入之间的每个等式比较的都已是单纯列。</translation>
    </message>
    <message>
        <source>the expressions that the inputs now compute</source>
        <translation>改由输入计算的表达式</translation>
    </message>
    <message>
        <source>the join&apos;s type, once a filter above has ruled out padded rows</source>
        <translation>上方的过滤器排除补 NULL 的行之后的连接类型</translation>
    </message>
    <message>
        <source>the conjuncts of the new join&apos;s condition</source>
        <translation>新连接条件的合取项</translation>
    </message>
    <message>
        <source>the tests of one side&apos;s keys, repeated for the other side</source>
        <translation>对一侧键的检验，复制给另一侧</translation>
    </message>
    <message>
        <source>Every condition is tested once its inputs are joined, and an input that is padded with NULLs is left-joined after all that its condition reads. A Project restores the order of the columns.</source>
        <translation>每个条件都在其输入连接完毕后检验；补 NULL 的输入要等其条件读取的所有输入都连接之后，才做左连接。再由 Project 恢复列的顺序。</translation>
    </message>
    <message>
        <source>the number of the MultiJoin&apos;s inputs</source>
        <translation>MultiJoin 的输入个数</translation>
    </message>
    <message>
        <source>whether the search of all subsets gave up</source>
        <translation>对所有子集的搜索是否中途放弃</translation>
    </message>
    <message>
        <source>the best plan for each set of inputs that was tried</source>
        <translation>尝试过的每组输入的最佳计划</translation>
    </message>
    <message>
        <source>the order that was chosen</source>
        <translation>选中的顺序</translation>
    </message>
    <message>
        <source>the rows that its joins give in all</source>
        <translation>其各连接输出的总行数</translation>
    </message>
    <message>
        <source>Inner joins can be done in any order. An input that is padded with NULLs stays whole and keeps its own condition.</source>
        <translation>内连接可以按任意顺序进行。补 NULL 的输入保持完整，并保留自己的条件。</translation>
    </message>
    <message>
        <source>an outer join&apos;s condition, which stays with its padded input</source>
        <translation>外连接的条件，随其补 NULL 的输入保留</translation>
    </message>
    <message>
        <source>Replaces LIMIT 0, and all below it, with an empty input.</source>
        <translation>把 LIMIT 0 及其下方的一切替换为空输入。</translation>
    </message>
    <message>
        <source>Both deliver no rows.</source>
        <translation>两者都不输出任何行。</translation>
    </message>
    <message>
        <source>There is no LIMIT 0.</source>
        <translation>没有 LIMIT 0。</translation>
    </message>
    <message>
        <source>Drops the columns that neither a projection nor the filter below it reads, before the filter.</source>
        <translation>在过滤之前，丢弃投影及其下方的过滤器都不读取的列。</translation>
    </message>
    <message>
        <source>Nothing reads the dropped columns, and dropping a column drops no row.</source>
        <translation>被丢弃的列无人读取，而丢弃列不会丢弃行。</translation>
    </message>
    <message>
        <source>The projection has a window function, or it and the filter together read every column.</source>
        <translation>投影中有窗口函数，或它和过滤器合起来读取了所有列。</translation>
    </message>
    <message>
        <source>the columns that the projection or the filter reads</source>
        <translation>投影或过滤器读取的列</translation>
    </message>
    <message>
        <source>the left columns that are read</source>
        <translation>被读取的左侧列</translation>
    </message>
    <message>
        <source>the right columns that are read</source>
        <translation>被读取的右侧列</translation>
    </message>
    <message>
        <source>Drops the columns that neither a projection nor the join below it reads, before the join.</source>
        <translation>在连接之前，丢弃投影及其下方的连接都不读取的列。</translation>
    </message>
    <message>
        <source>The join is SEMI or ANTI, or the projection and the condition together read every column. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>连接是 SEMI 或 ANTI，或投影和条件合起来读取了所有列。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>Drops the columns that neither a projection nor the semi or anti join below it reads, before the join.</source>
        <translation>在连接之前，丢弃投影及其下方的半连接或反连接都不读取的列。</translation>
    </message>
    <message>
        <source>The join is not SEMI or ANTI, or the projection and the condition together read every column. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>连接不是 SEMI 或 ANTI，或投影和条件合起来读取了所有列。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>Makes one projection of two, by writing the lower one&apos;s expressions into the upper one&apos;s.</source>
        <translation>把下层投影的表达式代入上层投影，使两个投影合为一个。</translation>
    </message>
    <message>
        <source>Each column is computed by the same expressions from the same row.</source>
        <translation>每一列仍由相同的表达式从同一行算出。</translation>
    </message>
    <message>
        <source>One of the projections changes nothing, which is left to ProjectRemoveRule. Or merging would repeat a random value or a large expression, or nest window functions.</source>
        <translation>其中一个投影什么也不改变，这留给 ProjectRemoveRule 处理。或者合并会重复随机值或大表达式，或使窗口函数嵌套。</translation>
    </message>
    <message>
        <source>the merged projection&apos;s expressions</source>
        <translation>合并后投影的表达式</translation>
    </message>
    <message>
        <source>Removes a projection that passes on all its input&apos;s columns in their order, even if it renames them.</source>
        <translation>删除按原顺序传递其输入所有列的投影，即使它重命名了列。</translation>
    </message>
    <message>
        <source>Operators find columns by position, and the query keeps its result&apos;s names apart from the plan.</source>
        <translation>算子按位置查找列，而查询把结果的列名保存在计划之外。</translation>
    </message>
    <message>
        <source>The projection drops, reorders or computes columns.</source>
        <translation>该投影丢弃、重排或计算了列。</translation>
    </message>
    <message>
        <source>Copies a projection over a UNION ALL onto each of its inputs.</source>
        <translation>把 UNION ALL 之上的投影复制到它的每个输入上。</translation>
    </message>
    <message>
        <source>UNION ALL passes every row on without looking at it.</source>
        <translation>UNION ALL 传递每一行，不查看其内容。</translation>
    </message>
    <message>
        <source>The operation is not UNION ALL, or the projection has a window function. In the phase `logical` it also declines if the result would not cost less.</source>
        <translation>该运算不是 UNION ALL，或投影中有窗口函数。在 `logical` 阶段，若结果的代价不会更低，它也会放弃。</translation>
    </message>
    <message>
        <source>the expressions that each input now delivers</source>
        <translation>每个输入现在输出的表达式</translation>
    </message>
    <message>
        <source>Splits a Project with OVER into a Project of the operands, Windows that compute the window functions, and a Project of the results.</source>
        <translation>把含 OVER 的 Project 拆成计算操作数的 Project、计算窗口函数的若干 Window，以及给出结果的 Project。</translation>
    </message>
    <message>
        <source>A Window only appends columns, so each function still sees all the rows of the input.</source>
        <translation>Window 只追加列，因此每个函数仍能看到输入的所有行。</translation>
    </message>
    <message>
        <source>The Project has no window function.</source>
        <translation>Project 没有窗口函数。</translation>
    </message>
    <message>
        <source>the calls with OVER</source>
        <translation>带 OVER 的调用</translation>
    </message>
    <message>
        <source>Drops the columns that neither a projection nor the windows below it read, before the windows.</source>
        <translation>在窗口之前，丢弃投影及其下方的窗口都不读取的列。</translation>
    </message>
    <message>
        <source>The projection and the windows together read every column.</source>
        <translation>投影和窗口合起来读取了所有列。</translation>
    </message>
    <message>
        <source>the columns that the projection or a window reads</source>
        <translation>投影或某个窗口读取的列</translation>
    </message>
    <message>
        <source>Drops the calls of an Aggregate whose results the Project above it does not read.</source>
        <translation>去掉 Aggregate 中结果不被上方 Project 读取的调用。</translation>
    </message>
    <message>
        <source>The keys alone decide which rows an Aggregate delivers.</source>
        <translation>Aggregate 输出哪些行只由键决定。</translation>
    </message>
    <message>
        <source>The Aggregate has no call that it can do without.</source>
        <translation>Aggregate 没有可以省去的调用。</translation>
    </message>
    <message>
        <source>the Aggregate&apos;s columns that the Project reads</source>
        <translation>Project 读取的 Aggregate 的列</translation>
    </message>
    <message>
        <source>the calls that are dropped</source>
        <translation>被去掉的调用</translation>
    </message>
    <message>
        <source>It delivers no row unless it is given one.</source>
        <translation>没有输入行时，它不会输出任何行。</translation>
    </message>
    <message>
        <source>Its input is a list of values that has rows.</source>
        <translation>其输入是含有行的值列表。</translation>
    </message>
    <message>
        <source>No row finds a partner in an empty input.</source>
        <translation>任何行在空输入中都找不到匹配行。</translation>
    </message>
    <message>
        <source>Replaces a GROUP BY over an empty input with an empty input.</source>
        <translation>把空输入之上的 GROUP BY 替换为空输入。</translation>
    </message>
    <message>
        <source>Its input has rows, or the aggregate has a grand total, which is one row even for no input.</source>
        <translation>其输入有行，或聚合含有总计行，即使没有输入也会给出一行。</translation>
    </message>
    <message>
        <source>Removes a filter over an empty input.</source>
        <translation>删除空输入之上的过滤器。</translation>
    </message>
    <message>
        <source>Replaces a join whose left input is empty with an empty input, unless it pads that side with NULLs.</source>
        <translation>把左输入为空的连接替换为空输入，除非它会为该侧补 NULL。</translation>
    </message>
    <message>
        <source>The left input has rows, or the join keeps the right rows that find no partner.</source>
        <translation>左输入有行，或连接会保留没有匹配行的右侧行。</translation>
    </message>
    <message>
        <source>Replaces a join whose right input is empty with an empty input, unless it pads that side with NULLs. An anti join becomes its left input.</source>
        <translation>把右输入为空的连接替换为空输入，除非它会为该侧补 NULL。反连接则变为其左输入。</translation>
    </message>
    <message>
        <source>The right input has rows, or the join pads the left rows that find no partner.</source>
        <translation>右输入有行，或连接会为没有匹配行的左侧行补 NULL。</translation>
    </message>
    <message>
        <source>Replaces a projection over an empty input with an empty input.</source>
        <translation>把空输入之上的投影替换为空输入。</translation>
    </message>
    <message>
        <source>Removes a sort or a limit over an empty input.</source>
        <translation>删除空输入之上的排序或行数限制。</translation>
    </message>
    <message>
        <source>Drops the empty inputs of a UNION.</source>
        <translation>去掉 UNION 的空输入。</translation>
    </message>
    <message>
        <source>They add no rows. If one input remains of a UNION without ALL, its duplicates are still removed.</source>
        <translation>它们不贡献任何行。不带 ALL 的 UNION 即使只剩一个输入，仍会去重。</translation>
    </message>
    <message>
        <source>It is not a UNION with an empty input.</source>
        <translation>它不是含有空输入的 UNION。</translation>
    </message>
    <message>
        <source>the number of inputs that are dropped</source>
        <translation>被去掉的输入个数</translation>
    </message>
    <message>
        <source>Offers a filter&apos;s conjuncts, in conjunctive normal form, to the connector of the scan below. The filesystem connector notes them and hands them all back.</source>
        <translation>把过滤器的合取项以合取范式提供给下方扫描的连接器。filesystem 连接器记下它们，并全部交还。</translation>
    </message>
    <message>
        <source>The filter stays, with an equivalent condition.</source>
        <translation>过滤器仍然保留，条件与原来等价。</translation>
    </message>
    <message>
        <source>The connector takes no filters, the scan already has a filter or a limit, or every conjunct uses something that a connector cannot be given.</source>
        <translation>连接器不接受过滤条件，扫描已有过滤条件或行数限制，或每个合取项都用到了无法交给连接器的内容。</translation>
    </message>
    <message>
        <source>the conjuncts that the connector is offered</source>
        <translation>提供给连接器的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that it cannot be given</source>
        <translation>无法交给它的合取项</translation>
    </message>
    <message>
        <source>the condition that stays above the scan</source>
        <translation>留在扫描之上的条件</translation>
    </message>
    <message>
        <source>Tells a scan directly below a LIMIT without ORDER BY to stop after OFFSET + LIMIT rows.</source>
        <translation>让紧接在无 ORDER BY 的 LIMIT 之下的扫描在 OFFSET + LIMIT 行之后停止。</translation>
    </message>
    <message>
        <source>Without ORDER BY any rows will do, and the LIMIT stays above the scan.</source>
        <translation>没有 ORDER BY 时取哪些行都可以，而且 LIMIT 仍留在扫描之上。</translation>
    </message>
    <message>
        <source>There is no LIMIT, there is an ORDER BY, the connector accepts no limit, or the scan already has one.</source>
        <translation>没有 LIMIT，存在 ORDER BY，连接器不接受行数限制，或扫描已有行数限制。</translation>
    </message>
    <message>
        <source>Narrows a scan to the columns that the Project above it reads, in order of first use. A Project that computes nothing disappears.</source>
        <translation>把扫描收窄为其上方 Project 读取的列，按首次使用的顺序排列。不做计算的 Project 随之消失。</translation>
    </message>
    <message>
        <source>Nothing reads the other columns.</source>
        <translation>其他列无人读取。</translation>
    </message>
    <message>
        <source>the columns that the Project reads</source>
        <translation>Project 读取的列</translation>
    </message>
    <message>
        <source>A constant is computed by the same code that would compute it for each row, and a column is replaced only where a filter below lets no other value through.</source>
        <translation>常量由原本逐行计算它的同一段代码算出；只有当下方的过滤器不让其他值通过时，列才会被替换。</translation>
    </message>
    <message>
        <source>No part of it is constant, and no filter below fixes a column that it reads.</source>
        <translation>其中没有常量部分，下方也没有过滤器固定它所读取的列。</translation>
    </message>
    <message>
        <source>Works out the constant parts of a filter&apos;s condition. A filter that is always true goes, and one that is never true becomes an empty input.</source>
        <translation>算出过滤条件中的常量部分。恒为真的过滤器被删除，永不为真的则变为空输入。</translation>
    </message>
    <message>
        <source>what is known to hold for the input&apos;s rows</source>
        <translation>已知对输入各行成立的条件</translation>
    </message>
    <message>
        <source>Works out the constant parts of a projection, and fills in the columns that filters below have fixed to one value.</source>
        <translation>算出投影中的常量部分，并代入已被下方过滤器固定为单个值的列。</translation>
    </message>
    <message>
        <source>Works out the constant parts of a join&apos;s condition, and fills in the columns that filters below have fixed to one value.</source>
        <translation>算出连接条件中的常量部分，并代入已被下方过滤器固定为单个值的列。</translation>
    </message>
    <message>
        <source>Removes the SINGLE_VALUE check from a scalar subquery that computes its value from aggregates.</source>
        <translation>对由聚合计算其值的标量子查询，去掉 SINGLE_VALUE 检查。</translation>
    </message>
    <message>
        <source>An aggregate without GROUP BY gives exactly one row, so the check can never fail.</source>
        <translation>无 GROUP BY 的聚合恰好给出一行，因此该检查不可能失败。</translation>
    </message>
    <message>
        <source>The upper aggregate is not the SINGLE_VALUE of a scalar subquery, or the lower one has GROUP BY.</source>
        <translation>上层聚合不是标量子查询的 SINGLE_VALUE，或下层聚合有 GROUP BY。</translation>
    </message>
    <message>
        <source>the subquery&apos;s value</source>
        <translation>子查询的值</translation>
    </message>
    <message>
        <source>Cuts a COALESCE after its first argument that is never NULL. If that is the first of all, it replaces the call.</source>
        <translation>在 COALESCE 的第一个从不为 NULL 的参数之后将其截断。若那正是第一个参数，就用它取代整个调用。</translation>
    </message>
    <message>
        <source>COALESCE stops at the first value that is not NULL, so it never gets to the later arguments.</source>
        <translation>COALESCE 在第一个非 NULL 的值处停止，因此永远用不到后面的参数。</translation>
    </message>
    <message>
        <source>No COALESCE has an argument after one that is never NULL.</source>
        <translation>没有 COALESCE 在从不为 NULL 的参数之后还有参数。</translation>
    </message>
    <message>
        <source>the COALESCE calls that are cut</source>
        <translation>被截断的 COALESCE 调用</translation>
    </message>
    <message>
        <source>The join compares every column and lets NULL match NULL, as set operations do, and the Aggregate leaves one copy of each row.</source>
        <translation>连接比较每一列，并像集合运算一样让 NULL 与 NULL 匹配，而 Aggregate 使每行只留一份。</translation>
    </message>
    <message>
        <source>Rewrites INTERSECT as an Aggregate on all columns over a semi join.</source>
        <translation>把 INTERSECT 改写为半连接之上按所有列分组的 Aggregate。</translation>
    </message>
    <message>
        <source>The operation is not an INTERSECT without ALL.</source>
        <translation>该运算不是不带 ALL 的 INTERSECT。</translation>
    </message>
    <message>
        <source>the join&apos;s condition, which compares whole rows</source>
        <translation>比较整行的连接条件</translation>
    </message>
    <message>
        <source>Rewrites EXCEPT as an Aggregate on all columns over an anti join.</source>
        <translation>把 EXCEPT 改写为反连接之上按所有列分组的 Aggregate。</translation>
    </message>
    <message>
        <source>The operation is not an EXCEPT without ALL.</source>
        <translation>该运算不是不带 ALL 的 EXCEPT。</translation>
    </message>
    <message>
        <source>Equality between columns of one type is transitive, so every result row already passes the new conjuncts.</source>
        <translation>同类型列之间的相等具有传递性，因此每个结果行本来就满足新的合取项。</translation>
    </message>
    <message>
        <source>The MultiJoin has few enough inputs for the bushy search, not all its joins are inner, or no further equality follows.</source>
        <translation>MultiJoin 的输入少到可以做浓密树搜索，其连接不全是内连接，或推不出更多等式。</translation>
    </message>
    <message>
        <source>the equalities that are added</source>
        <translation>新加入的等式</translation>
    </message>
    <message>
        <source>Rewrites INTERSECT ALL as a UNION ALL of marked rows, an Aggregate that counts each side&apos;s copies, and an operator that repeats rows.</source>
        <translation>把 INTERSECT ALL 改写为带标记的行的 UNION ALL、统计两侧出现次数的 Aggregate，以及重复行的算子。</translation>
    </message>
    <message>
        <source>A row with m copies on the left and n on the right belongs in the result min(m, n) times.</source>
        <translation>在左侧出现 m 次、右侧出现 n 次的行，在结果中应出现 min(m, n) 次。</translation>
    </message>
    <message>
        <source>The operation is not INTERSECT ALL.</source>
        <translation>该运算不是 INTERSECT ALL。</translation>
    </message>
    <message>
        <source>which of the counted rows are kept</source>
        <translation>统计后的行中保留哪些</translation>
    </message>
    <message>
        <source>how often each is repeated</source>
        <translation>每行重复多少次</translation>
    </message>
    <message>
        <source>Rewrites EXCEPT ALL as a UNION ALL of rows marked 1 and -1, an Aggregate that sums the marks, and an operator that repeats rows.</source>
        <translation>把 EXCEPT ALL 改写为分别标记 1 和 -1 的行的 UNION ALL、对标记求和的 Aggregate，以及重复行的算子。</translation>
    </message>
    <message>
        <source>A row with m copies on the left and n on the right belongs in the result max(m - n, 0) times.</source>
        <translation>在左侧出现 m 次、右侧出现 n 次的行，在结果中应出现 max(m - n, 0) 次。</translation>
    </message>
    <message>
        <source>The operation is not EXCEPT ALL.</source>
        <translation>该运算不是 EXCEPT ALL。</translation>
    </message>
    <message>
        <source>Turns `(SELECT COUNT(*) …) &gt; 0` into EXISTS, which can then become a semi join.</source>
        <translation>把 `(SELECT COUNT(*) …) &gt; 0` 变为 EXISTS，随后它可以变为半连接。</translation>
    </message>
    <message>
        <source>COUNT(*) without GROUP BY is never NULL, and is at least 1 exactly when its input has a row.</source>
        <translation>无 GROUP BY 的 COUNT(*) 从不为 NULL，且当且仅当输入有行时才至少为 1。</translation>
    </message>
    <message>
        <source>No conjunct asks whether a subquery&apos;s COUNT(*) is at least 1.</source>
        <translation>没有合取项在问子查询的 COUNT(*) 是否至少为 1。</translation>
    </message>
    <message>
        <source>the conjuncts that ask that</source>
        <translation>做这种比较的合取项</translation>
    </message>
    <message>
        <source>A semi or anti join only drops left rows, judging each by the columns that its condition reads, so it can move as a filter on those columns could.</source>
        <translation>半连接或反连接只丢弃左侧的行，且只依据其条件读取的列来判断，因此它可以像这些列上的过滤器一样移动。</translation>
    </message>
    <message>
        <source>the join&apos;s condition in its new place</source>
        <translation>连接在新位置上的条件</translation>
    </message>
    <message>
        <source>Moves a semi or anti join below a Project of bare columns, if it costs less there or further down.</source>
        <translation>如果在那里或更下方代价更低，就把半连接或反连接移到仅含单纯列的 Project 之下。</translation>
    </message>
    <message>
        <source>The join is not a deterministic SEMI or ANTI join, the Project computes something, or the result would not cost less.</source>
        <translation>连接不是确定性的 SEMI 或 ANTI 连接，Project 做了计算，或结果的代价不会更低。</translation>
    </message>
    <message>
        <source>Moves a semi or anti join below a Filter, if it costs less there or further down.</source>
        <translation>如果在那里或更下方代价更低，就把半连接或反连接移到 Filter 之下。</translation>
    </message>
    <message>
        <source>The join is not a deterministic SEMI or ANTI join, its condition computes something that could fail on rows that the filter removes, or the result would not cost less.</source>
        <translation>连接不是确定性的 SEMI 或 ANTI 连接，其条件所做的计算可能在被过滤器去掉的行上出错，或结果的代价不会更低。</translation>
    </message>
    <message>
        <source>Moves a semi or anti join below an inner join, onto the input that its condition reads, if it costs less there or further down.</source>
        <translation>如果在那里或更下方代价更低，就把半连接或反连接移到内连接之下，放到其条件所读取的输入上。</translation>
    </message>
    <message>
        <source>The join is not a deterministic SEMI or ANTI join, the join below is not INNER, the condition reads both its inputs or one that is looked up, or the result would not cost less.</source>
        <translation>连接不是确定性的 SEMI 或 ANTI 连接，下方的连接不是 INNER，条件读取了它的两个输入或被查找的输入，或结果的代价不会更低。</translation>
    </message>
    <message>
        <source>The new condition is true for exactly the same rows. It may be FALSE where the old one was UNKNOWN, and both reject the row.</source>
        <translation>新条件恰好对相同的行为真。旧条件为 UNKNOWN 时它可能为 FALSE，而两者都会拒绝该行。</translation>
    </message>
    <message>
        <source>The condition is already in its simplest form.</source>
        <translation>条件已是最简形式。</translation>
    </message>
    <message>
        <source>the condition, simplified</source>
        <translation>化简后的条件</translation>
    </message>
    <message>
        <source>the same, with what all branches of an OR share moved in front</source>
        <translation>同上，并把 OR 各分支共有的部分提到前面</translation>
    </message>
    <message>
        <source>Brings a filter&apos;s condition into its simplest form: pushes NOT inwards, drops repeats and weaker bounds, gathers the tests of one column into a SEARCH, and moves what all branches of an OR share in front of it.</source>
        <translation>把过滤条件化为最简形式：将 NOT 向内推，去掉重复项和较弱的界限，把对同一列的检验合为一个 SEARCH，并把 OR 各分支共有的部分提到前面。</translation>
    </message>
    <message>
        <source>Brings a filter&apos;s condition into its simplest form, and with it those of the filters inside its subqueries.</source>
        <translation>把过滤条件化为最简形式，其子查询内部的过滤条件也一并化简。</translation>
    </message>
    <message>
        <source>Brings a join&apos;s condition into its simplest form, and moves what all branches of an OR share in front of it, where it can serve as a join key.</source>
        <translation>把连接条件化为最简形式，并把 OR 各分支共有的部分提到前面，使其可以用作连接键。</translation>
    </message>
    <message>
        <source>A Snapshot only fixes the time at which the table is read, and changes no row.</source>
        <translation>Snapshot 只确定读取表的时间，不改变任何行。</translation>
    </message>
    <message>
        <source>Moves a Project below a Snapshot, where the scan can absorb it, if that costs less.</source>
        <translation>如果代价更低，就把 Project 移到 Snapshot 之下，使扫描可以吸收它。</translation>
    </message>
    <message>
        <source>The result would not cost less.</source>
        <translation>结果的代价不会更低。</translation>
    </message>
    <message>
        <source>the expressions that move</source>
        <translation>被移动的表达式</translation>
    </message>
    <message>
        <source>Moves a Calc below a Snapshot, because the lookup join rules need the Snapshot directly under the join.</source>
        <translation>把 Calc 移到 Snapshot 之下，因为查找连接的规则要求 Snapshot 紧接在连接之下。</translation>
    </message>
    <message>
        <source>the Calc&apos;s condition, if it has one</source>
        <translation>Calc 的条件（如果有）</translation>
    </message>
    <message>
        <source>Moves a Project from below a Sort to above it, if that costs less, as it does after a LIMIT.</source>
        <translation>如果代价更低（例如在 LIMIT 之后），就把 Project 从 Sort 之下移到其上。</translation>
    </message>
    <message>
        <source>A Project keeps the number and order of the rows, and the sort keys are columns of its input.</source>
        <translation>Project 不改变行数和行的顺序，而排序键都是其输入的列。</translation>
    </message>
    <message>
        <source>The Project computes a sort key, or the result would not cost less.</source>
        <translation>某个排序键由 Project 计算，或结果的代价不会更低。</translation>
    </message>
    <message>
        <source>the sort keys, as columns of the Project&apos;s input</source>
        <translation>排序键，以 Project 输入的列表示</translation>
    </message>
    <message>
        <source>Joins a subquery to the rows that it is evaluated on, and puts an expression over the joined columns in its place. A correlated subquery gets a Correlate instead of a join.</source>
        <translation>把子查询连接到对其求值的行上，并用基于所连接列的表达式取代它。关联子查询使用 Correlate 而不是连接。</translation>
    </message>
    <message>
        <source>The joined plan is aggregated or made distinct, so no row is repeated. Counts of the subquery&apos;s rows and of its NULLs tell FALSE from UNKNOWN wherever the difference can be seen.</source>
        <translation>被连接的计划经过聚合或去重，因此不会重复任何行。凡是能看出区别之处，都用子查询的行数及其 NULL 的个数来区分 FALSE 和 UNKNOWN。</translation>
    </message>
    <message>
        <source>The operator has no subquery.</source>
        <translation>该算子没有子查询。</translation>
    </message>
    <message>
        <source>the subquery&apos;s plan</source>
        <translation>子查询的计划</translation>
    </message>
    <message>
        <source>whether the subquery reads the outer row</source>
        <translation>子查询是否读取外层行</translation>
    </message>
    <message>
        <source>whether a scalar subquery is sure to give one row</source>
        <translation>标量子查询是否必定给出一行</translation>
    </message>
    <message>
        <source>whether a NULL could make the comparison unknown</source>
        <translation>NULL 是否可能使比较结果为未知</translation>
    </message>
    <message>
        <source>the expression that takes the subquery&apos;s place</source>
        <translation>取代子查询的表达式</translation>
    </message>
    <message>
        <source>the join&apos;s columns that the subquery reads</source>
        <translation>子查询读取的连接的列</translation>
    </message>
    <message>
        <source>Turns the IN and EXISTS conjuncts of a filter into semi joins, and NOT IN and NOT EXISTS into anti joins. The conditions that tie a subquery to the outer row become the join&apos;s.</source>
        <translation>把过滤器中的 IN 和 EXISTS 合取项变为半连接，把 NOT IN 和 NOT EXISTS 变为反连接。将子查询与外层行关联起来的条件成为连接条件。</translation>
    </message>
    <message>
        <source>A semi join keeps a row once if it has any partner, and an anti join if it has none. For NOT IN a NULL on either side counts as a partner, since it makes the test unknown.</source>
        <translation>半连接在一行有任何匹配行时保留它一次，反连接则在没有匹配行时保留它。对 NOT IN，任一侧的 NULL 都算作匹配，因为它使检验结果为未知。</translation>
    </message>
    <message>
        <source>The condition has no IN or EXISTS, or one is only a part of a conjunct. Or a subquery&apos;s tie to the outer row cannot be lifted out of it, as when it stands inside an OR, in a select list, or below a LIMIT, a join or an aggregate without GROUP BY.</source>
        <translation>条件中没有 IN 或 EXISTS，或它只是某个合取项的一部分。或者子查询与外层行的关联无法提取出来，例如它位于 OR 内部、选择列表中，或 LIMIT、连接、无 GROUP BY 的聚合之下。</translation>
    </message>
    <message>
        <source>the conjuncts that stay in a filter</source>
        <translation>留在过滤器中的合取项</translation>
    </message>
    <message>
        <source>the IN or EXISTS in hand</source>
        <translation>正在处理的 IN 或 EXISTS</translation>
    </message>
    <message>
        <source>SEMI, or ANTI after NOT</source>
        <translation>SEMI；带 NOT 时为 ANTI</translation>
    </message>
    <message>
        <source>Turns a Filter into a Calc, the one operator that both filters and projects.</source>
        <translation>把 Filter 变为 Calc，即同时完成过滤和投影的算子。</translation>
    </message>
    <message>
        <source>The Calc has the same condition and delivers every input column.</source>
        <translation>Calc 的条件相同，并输出每个输入列。</translation>
    </message>
    <message>
        <source>the filter&apos;s condition</source>
        <translation>过滤器的条件</translation>
    </message>
    <message>
        <source>Turns a Project into a Calc, the one operator that both filters and projects.</source>
        <translation>把 Project 变为 Calc，即同时完成过滤和投影的算子。</translation>
    </message>
    <message>
        <source>The Calc has the same expressions and no condition.</source>
        <translation>Calc 的表达式相同，且没有条件。</translation>
    </message>
    <message>
        <source>the projection&apos;s expressions</source>
        <translation>投影的表达式</translation>
    </message>
    <message>
        <source>Rewrites UNION as an Aggregate on all columns over UNION ALL.</source>
        <translation>把 UNION 改写为 UNION ALL 之上按所有列分组的 Aggregate。</translation>
    </message>
    <message>
        <source>Grouping by every column leaves one copy of each row, as UNION does.</source>
        <translation>按所有列分组会使每行只留一份，与 UNION 相同。</translation>
    </message>
    <message>
        <source>The operation is not a UNION that removes duplicates.</source>
        <translation>该运算不是去重的 UNION。</translation>
    </message>
    <message>
        <source>the columns that the keys determine, which are carried along</source>
        <translation>由键决定、随之携带的列</translation>
    </message>
    <message>
        <source>whether every call keeps values of a fixed length</source>
        <translation>每个调用保存的值是否都是定长的</translation>
    </message>
    <message>
        <source>the estimated number of groups</source>
        <translation>估计的分组数</translation>
    </message>
    <message>
        <source>whether the algorithm&apos;s own rule offers one phase</source>
        <translation>该算法自己的规则是否提出一阶段方案</translation>
    </message>
    <message>
        <source>whether two phases are offered</source>
        <translation>是否提出两阶段方案</translation>
    </message>
    <message>
        <source>All rows of a group, or all its partial results, meet on one worker. Two phases are offered only for functions whose partial results can be merged.</source>
        <translation>同组的所有行或其所有部分结果都汇集到同一个工作节点。只有部分结果可以合并的函数才会采用两阶段。</translation>
    </message>
    <message>
        <source>Groups rows in a hash table: in two phases, with a local aggregate before the shuffle, and in one phase if the number of groups is known.</source>
        <translation>在哈希表中对行分组：可分两阶段，在重分区之前先做本地聚合；若分组数已知，也可一阶段完成。</translation>
    </message>
    <message>
        <source>table.exec.disabled-operators disables HashAgg, a call keeps a value of varying length, or DISTINCT calls or grouping sets are left.</source>
        <translation>table.exec.disabled-operators 禁用了 HashAgg，某个调用要保存变长的值，或仍有 DISTINCT 调用或分组集。</translation>
    </message>
    <message>
        <source>Groups rows that are sorted by the keys: in two phases, with a local aggregate before the shuffle, and in one phase if the number of groups is known. It serves every function.</source>
        <translation>对已按键排序的行分组：可分两阶段，在重分区之前先做本地聚合；若分组数已知，也可一阶段完成。它适用于所有函数。</translation>
    </message>
    <message>
        <source>table.exec.disabled-operators disables SortAgg, or DISTINCT calls or grouping sets are left.</source>
        <translation>table.exec.disabled-operators 禁用了 SortAgg，或仍有 DISTINCT 调用或分组集。</translation>
    </message>
    <message>
        <source>Splits a one-phase aggregate over an Expand into two phases if some grouping set has only constant keys, as the total of a ROLLUP has: all its rows would be shuffled to one worker.</source>
        <translation>如果某个分组集只有常量键（如 ROLLUP 的总计），就把 Expand 之上的一阶段聚合拆成两阶段，否则其所有行都会被发往同一个工作节点。</translation>
    </message>
    <message>
        <source>The functions&apos; partial results can be merged.</source>
        <translation>这些函数的部分结果可以合并。</translation>
    </message>
    <message>
        <source>It is no one-phase aggregate of this rule&apos;s kind, it cannot or may not run in two phases, or in no projection of the Expand are all the keys constant.</source>
        <translation>它不是该规则所处理的那种一阶段聚合，它不能或不允许分两阶段运行，或 Expand 中没有哪个投影的键全是常量。</translation>
    </message>
    <message>
        <source>whether some grouping set has only constant keys</source>
        <translation>是否有某个分组集只有常量键</translation>
    </message>
    <message>
        <source>Keeps each group&apos;s running result in state, and delivers an update for every input row.</source>
        <translation>在状态中保存每组的当前结果，并对每个输入行输出一次更新。</translation>
    </message>
    <message>
        <source>All rows of a group reach one worker, and its last update is the group&apos;s result.</source>
        <translation>同组的所有行都到达同一个工作节点，其最后一次更新就是该组的结果。</translation>
    </message>
    <message>
        <source>Builds a hash table from one input of an equi-join and probes it with the other. An input within the broadcast threshold is copied to every worker; otherwise both are shuffled on the keys. Sizes decide that, not cost. Since Flink 1.12 it obeys hints, and a small input gets a shuffled join, where it used to get none, if broadcasting is disabled.</source>
        <translation>用等值连接的一个输入建哈希表，再用另一个输入探测。不超过广播阈值的输入会被复制到每个工作节点；否则两个输入都按键重分区。这由大小而不是代价决定。自 Flink 1.12 以来，它开始遵从提示；广播被禁用时，小输入会得到重分区连接，而以前得不到任何哈希连接。</translation>
    </message>
    <message>
        <source>Rows with equal keys meet on one worker, and a side whose unmatched rows are kept is never copied.</source>
        <translation>键相等的行汇集到同一个工作节点，而未匹配行需要保留的一侧从不被复制。</translation>
    </message>
    <message>
        <source>The condition has no equality to use as a key, a hint asks for another kind of join, the join is a lookup, or table.exec.disabled-operators disables the kind of hash join that it could make.</source>
        <translation>条件中没有可用作键的等式，提示要求另一种连接，该连接是查找连接，或 table.exec.disabled-operators 禁用了它能生成的那种哈希连接。</translation>
    </message>
    <message>
        <source>whether the left input is within the threshold</source>
        <translation>左输入是否不超过阈值</translation>
    </message>
    <message>
        <source>whether the right input is within the threshold</source>
        <translation>右输入是否不超过阈值</translation>
    </message>
    <message>
        <source>whether the left input is the smaller</source>
        <translation>左输入是否较小</translation>
    </message>
    <message>
        <source>whether the options allow this operator</source>
        <translation>选项是否允许此算子</translation>
    </message>
    <message>
        <source>whether the side that this join may broadcast is small enough</source>
        <translation>此连接可广播的一侧是否足够小</translation>
    </message>
    <message>
        <source>broadcast, or else shuffle</source>
        <translation>广播，否则重分区</translation>
    </message>
    <message>
        <source>whether the left input is the build side</source>
        <translation>左输入是否为构建侧</translation>
    </message>
    <message>
        <source>whether the build side loses its repeats</source>
        <translation>构建侧是否去重</translation>
    </message>
    <message>
        <source>the join keys of the left input</source>
        <translation>左输入的连接键</translation>
    </message>
    <message>
        <source>the join keys of the right input</source>
        <translation>右输入的连接键</translation>
    </message>
    <message>
        <source>the hint that decides, if the join has hints</source>
        <translation>起决定作用的提示（如果连接带有提示）</translation>
    </message>
    <message>
        <source>the left input&apos;s rows times the size of one</source>
        <translation>左输入的行数乘以每行的大小</translation>
    </message>
    <message>
        <source>the left input&apos;s estimated size</source>
        <translation>左输入的估计大小</translation>
    </message>
    <message>
        <source>the right input&apos;s rows times the size of one</source>
        <translation>右输入的行数乘以每行的大小</translation>
    </message>
    <message>
        <source>the right input&apos;s estimated size</source>
        <translation>右输入的估计大小</translation>
    </message>
    <message>
        <source>the columns of a semi or anti join&apos;s right input</source>
        <translation>半连接或反连接右输入的列</translation>
    </message>
    <message>
        <source>the estimated number of its distinct rows</source>
        <translation>其中不同行的估计个数</translation>
    </message>
    <message>
        <source>the estimated number of all its rows</source>
        <translation>其全部行的估计个数</translation>
    </message>
    <message>
        <source>the share of distinct rows below which removing repeats pays</source>
        <translation>不同行所占比例低于此值时，去重才划算</translation>
    </message>
    <message>
        <source>whether it pays</source>
        <translation>是否划算</translation>
    </message>
    <message>
        <source>the distribution demanded of the build side</source>
        <translation>对构建侧要求的分布</translation>
    </message>
    <message>
        <source>the distribution demanded of the other side</source>
        <translation>对另一侧要求的分布</translation>
    </message>
    <message>
        <source>the distribution demanded of the left input</source>
        <translation>对左输入要求的分布</translation>
    </message>
    <message>
        <source>the distribution demanded of the right input</source>
        <translation>对右输入要求的分布</translation>
    </message>
    <message>
        <source>whether a shuffle on one of several keys is offered too</source>
        <translation>是否也提出只按多个键之一重分区的方案</translation>
    </message>
    <message>
        <source>Joins a table FOR SYSTEM_TIME AS OF a processing time by asking it for the rows of each key. Equalities with left columns or constants give the keys, and a Calc on the table runs on the rows found. Since Flink 1.12, a left join tests the conjuncts that read only left columns before it asks.</source>
        <translation>按处理时间以 FOR SYSTEM_TIME AS OF 连接一个表：向它查询每个键对应的行。与左侧列或常量的等式给出查找键，表上的 Calc 作用于查到的行。自 Flink 1.12 以来，左连接会在查询之前先检验只读取左侧列的合取项。</translation>
    </message>
    <message>
        <source>The keys only narrow the rows on which the whole condition is tested.</source>
        <translation>查找键只是缩小了需要检验完整条件的行的范围。</translation>
    </message>
    <message>
        <source>The connector cannot look rows up, the join is not INNER or LEFT, or its condition has IS NOT DISTINCT FROM or no equality on a column of the table.</source>
        <translation>连接器不能查找行，连接不是 INNER 或 LEFT，或其条件含有 IS NOT DISTINCT FROM 或没有针对该表的列的等式。</translation>
    </message>
    <message>
        <source>the table that is looked up</source>
        <translation>被查找的表</translation>
    </message>
    <message>
        <source>the columns that it is asked by, and their values</source>
        <translation>查找所用的列及其值</translation>
    </message>
    <message>
        <source>the conjuncts that are tested before asking</source>
        <translation>在查询之前检验的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that are tested on the rows found</source>
        <translation>在查到的行上检验的合取项</translation>
    </message>
    <message>
        <source>the Calc that runs on the rows found</source>
        <translation>作用于查到的行的 Calc</translation>
    </message>
    <message>
        <source>Broadcasts one input, whatever its size, and tests the condition on every pair of rows. It serves any join, and beats a hash join on a handful of rows. A semi or anti join&apos;s build side first loses its repeats if there are many. Since Flink 1.12 it obeys hints, and addLocalDistinctAgg takes no builder.</source>
        <translation>无论大小都广播一个输入，并对每一对行检验条件。它适用于任何连接，行数极少时胜过哈希连接。半连接或反连接的构建侧若重复很多，会先去重。自 Flink 1.12 以来，它开始遵从提示，addLocalDistinctAgg 也不再接收 builder 参数。</translation>
    </message>
    <message>
        <source>Every pair of rows is tested once. A semi or anti join only asks whether a partner exists, so repeats do not matter.</source>
        <translation>每一对行都检验一次。半连接或反连接只关心匹配行是否存在，因此重复与否没有影响。</translation>
    </message>
    <message>
        <source>A hint asks for another kind of join, the join is a lookup, or table.exec.disabled-operators disables NestedLoopJoin.</source>
        <translation>提示要求另一种连接，该连接是查找连接，或 table.exec.disabled-operators 禁用了 NestedLoopJoin。</translation>
    </message>
    <message>
        <source>Computes window functions over an input that is hashed on the partition keys, and sorted by those and the window&apos;s order.</source>
        <translation>在按分区键做哈希分区、并按分区键和窗口顺序排序的输入上计算窗口函数。</translation>
    </message>
    <message>
        <source>All rows of a partition reach one worker, together and in order.</source>
        <translation>同一分区的所有行都连续且有序地到达同一个工作节点。</translation>
    </message>
    <message>
        <source>the PARTITION BY keys</source>
        <translation>PARTITION BY 的键</translation>
    </message>
    <message>
        <source>the distribution and order demanded of the input</source>
        <translation>对输入要求的分布和顺序</translation>
    </message>
    <message>
        <source>Replaces a final aggregate that reads its local one without a shuffle by a one-phase aggregate. It is how an aggregate over a join on its keys loses its Exchange, even without statistics.</source>
        <translation>如果最终聚合不经重分区就读取其本地聚合，则将两者替换为一阶段聚合。按连接键对连接结果做的聚合正是这样省去 Exchange 的，即使没有统计信息。</translation>
    </message>
    <message>
        <source>Each group lies on one worker already, so its one partial result is the whole.</source>
        <translation>每组已经位于同一个工作节点上，因此它唯一的部分结果就是完整结果。</translation>
    </message>
    <message>
        <source>The algorithm cannot be used here, its own rule has already offered one phase, or table.optimizer.agg-phase-strategy demands two.</source>
        <translation>该算法在此处不可用，它自己的规则已提出一阶段方案，或 table.optimizer.agg-phase-strategy 要求两阶段。</translation>
    </message>
    <message>
        <source>The operator stays the same.</source>
        <translation>算子保持不变。</translation>
    </message>
    <message>
        <source>Reads a table. A scan promises no distribution and no order.</source>
        <translation>读取一个表。扫描不保证任何分布和顺序。</translation>
    </message>
    <message>
        <source>Delivers constant rows.</source>
        <translation>输出常量行。</translation>
    </message>
    <message>
        <source>Filters and projects each row where it is.</source>
        <translation>就地对每一行做过滤和投影。</translation>
    </message>
    <message>
        <source>It computes a window function, which a logical rule normally moves into a Window.</source>
        <translation>它计算窗口函数，这通常会由逻辑规则移入 Window。</translation>
    </message>
    <message>
        <source>Hands on the rows of all inputs of a UNION ALL.</source>
        <translation>传递 UNION ALL 所有输入的行。</translation>
    </message>
    <message>
        <source>The operation is not UNION ALL.</source>
        <translation>该运算不是 UNION ALL。</translation>
    </message>
    <message>
        <source>Delivers each row once for each grouping set.</source>
        <translation>为每个分组集各输出一次每一行。</translation>
    </message>
    <message>
        <source>Writes the rows of an INSERT to its table.</source>
        <translation>把 INSERT 的行写入其目标表。</translation>
    </message>
    <message>
        <source>Keeps a subquery that could not be decorrelated, and runs it once for each outer row. Flink has no such operator, and refuses the query.</source>
        <translation>保留无法解关联的子查询，并为每个外层行各运行一次。Flink 没有这样的算子，会拒绝该查询。</translation>
    </message>
    <message>
        <source>Replaces scans of one table that differ only in their columns by one scan of all those columns, so that the table is read once.</source>
        <translation>把同一个表上仅所读列不同的多个扫描替换为一个读取所有这些列的扫描，使该表只读一次。</translation>
    </message>
    <message>
        <source>The scans deliver the same rows, and a Calc gives each reader its own columns back.</source>
        <translation>这些扫描输出相同的行，再由 Calc 把各自的列还给每个读取方。</translation>
    </message>
    <message>
        <source>No two scans of a table differ in their columns alone, or the reuse of subplans or of sources is switched off.</source>
        <translation>同一个表上没有两个扫描仅所读列不同，或子计划复用或数据源复用已关闭。</translation>
    </message>
    <message>
        <source>the scan that serves all readers of a table</source>
        <translation>为一个表的所有读取方提供数据的扫描</translation>
    </message>
    <message>
        <source>Offers a nested-loop join at 99% of the cost when one input is an aggregate without GROUP BY, as a scalar subquery is. It ignores table.exec.disabled-operators. Since Flink 1.12, a valid join hint shuts it out.</source>
        <translation>当一个输入是无 GROUP BY 的聚合（如标量子查询）时，以 99% 的代价提出嵌套循环连接。它不理会 table.exec.disabled-operators。自 Flink 1.12 以来，有效的连接提示会排除它。</translation>
    </message>
    <message>
        <source>It is a nested loop whose build side has at most one row.</source>
        <translation>它是构建侧至多一行的嵌套循环。</translation>
    </message>
    <message>
        <source>Neither input is an aggregate without GROUP BY, the single row is on the side whose rows the join delivers, or the join has a valid hint or is a lookup.</source>
        <translation>两个输入都不是无 GROUP BY 的聚合，单行位于连接要输出其行的一侧，或该连接带有有效的提示或是查找连接。</translation>
    </message>
    <message>
        <source>whether the left input is an aggregate without GROUP BY</source>
        <translation>左输入是否为无 GROUP BY 的聚合</translation>
    </message>
    <message>
        <source>whether the right input is an aggregate without GROUP BY</source>
        <translation>右输入是否为无 GROUP BY 的聚合</translation>
    </message>
    <message>
        <source>A row that is not among its own worker&apos;s first OFFSET + LIMIT rows cannot be among the first of all.</source>
        <translation>不在本工作节点前 OFFSET + LIMIT 行之内的行，也不可能排在全体的前列。</translation>
    </message>
    <message>
        <source>the rows to skip</source>
        <translation>要跳过的行数</translation>
    </message>
    <message>
        <source>the rows that each worker keeps: OFFSET + LIMIT</source>
        <translation>每个工作节点保留的行数：OFFSET + LIMIT</translation>
    </message>
    <message>
        <source>Sends all rows to one worker, which sorts them.</source>
        <translation>把所有行发往一个工作节点，由它排序。</translation>
    </message>
    <message>
        <source>One worker sees every row, so its order is the order of all.</source>
        <translation>一个工作节点能看到每一行，因此它的顺序就是全体的顺序。</translation>
    </message>
    <message>
        <source>It is no ORDER BY without a limit, or table.exec.range-sort.enabled is set.</source>
        <translation>它不是不带行数限制的 ORDER BY，或设置了 table.exec.range-sort.enabled。</translation>
    </message>
    <message>
        <source>Applies a LIMIT on each worker, and again on one that gets their rows.</source>
        <translation>先在每个工作节点上应用 LIMIT，再在接收这些行的一个工作节点上应用一次。</translation>
    </message>
    <message>
        <source>There is an ORDER BY.</source>
        <translation>存在 ORDER BY。</translation>
    </message>
    <message>
        <source>Serves ORDER BY with LIMIT without a full sort: each worker keeps its first rows in a heap, and one worker does the same with theirs.</source>
        <translation>无需完整排序即可处理带 LIMIT 的 ORDER BY：每个工作节点用堆保留自己最靠前的行，再由一个工作节点对这些行做同样的处理。</translation>
    </message>
    <message>
        <source>It is no ORDER BY with a limit.</source>
        <translation>它不是带行数限制的 ORDER BY。</translation>
    </message>
    <message>
        <source>Shuffles both inputs of an equi-join on the keys, sorts them and merges them. It costs more cpu than a hash join, so it wins by a hint, a disabled hash join, or an order that a parent can use. Since Flink 1.12 it obeys hints, and its test has moved into checkSortMergeJoin.</source>
        <translation>把等值连接的两个输入按键重分区、排序并归并。它的 CPU 代价高于哈希连接，因此只在有提示、哈希连接被禁用或父节点能利用其顺序时胜出。自 Flink 1.12 以来，它开始遵从提示，其检验也移入了 checkSortMergeJoin。</translation>
    </message>
    <message>
        <source>Rows with equal keys meet on one worker, and lie together once sorted.</source>
        <translation>键相等的行汇集到同一个工作节点，排序后彼此相邻。</translation>
    </message>
    <message>
        <source>The condition has no equality to use as a key, a hint asks for another kind of join, the join is a lookup, or table.exec.disabled-operators disables SortMergeJoin.</source>
        <translation>条件中没有可用作键的等式，提示要求另一种连接，该连接是查找连接，或 table.exec.disabled-operators 禁用了 SortMergeJoin。</translation>
    </message>
    <message>
        <source>whether forms that demand sorted inputs are offered too</source>
        <translation>是否也提出要求输入有序的形式</translation>
    </message>
    <message>
        <source>for each form, whether its left and right inputs must arrive sorted</source>
        <translation>对每种形式，其左、右输入是否必须有序到达</translation>
    </message>
    <message>
        <source>whether the left input must arrive sorted</source>
        <translation>左输入是否必须有序到达</translation>
    </message>
    <message>
        <source>whether the right input must arrive sorted</source>
        <translation>右输入是否必须有序到达</translation>
    </message>
    <message>
        <source>Rows with equal keys meet on one worker, whichever of them arrives first.</source>
        <translation>键相等的行无论谁先到达，都会汇集到同一个工作节点。</translation>
    </message>
    <message>
        <source>Replaces a Correlate with a join. The subquery runs once for all outer rows, with a column that stands for each outer column it read, and is grouped, partitioned and joined by those columns.</source>
        <translation>把 Correlate 替换为连接。子查询对所有外层行只运行一次，为它读取过的每个外层列各增加一个代表列，并按这些列分组、分区和连接。</translation>
    </message>
    <message>
        <source>Outer rows that agree in the columns read get the same answer. NULL is matched with NULL wherever the subquery can have rows for it, and a COUNT over no rows still comes out as 0. Unlike in Flink, only a value that some outer row has can fail a scalar subquery with a second row.</source>
        <translation>在所读列上相同的外层行得到相同的结果。只要子查询可能为 NULL 给出行，NULL 就与 NULL 匹配，而对零行的 COUNT 仍为 0。与 Flink 不同，只有某个外层行确实具有的值，才会使标量子查询因出现第二行而出错。</translation>
    </message>
    <message>
        <source>the outer columns that the subquery reads</source>
        <translation>子查询读取的外层列</translation>
    </message>
    <message>
        <source>a plan that gives the distinct values of those columns</source>
        <translation>给出这些列的不同值的计划</translation>
    </message>
    <message>
        <source>the subquery&apos;s column that stands for each outer column</source>
        <translation>子查询中代表各外层列的列</translation>
    </message>
    <message>
        <source>the COUNTs in which NULL must be read as 0</source>
        <translation>需要把 NULL 读作 0 的 COUNT</translation>
    </message>
    <message>
        <source>Ends decorrelation by merging stacked Projects, and simplifying the filters.</source>
        <translation>合并叠在一起的 Project 并化简过滤器，以结束解关联。</translation>
    </message>
    <message>
        <source>Each column reference is replaced by the expression that computed the column.</source>
        <translation>每个列引用都换成了计算该列的表达式。</translation>
    </message>
    <message>
        <source>The plan had no Correlate.</source>
        <translation>计划中没有 Correlate。</translation>
    </message>
    <message>
        <source>the number of Projects that were merged</source>
        <translation>被合并的 Project 个数</translation>
    </message>
    <message>
        <source>Tries the conjuncts that read only partition keys on each partition folder of the table, and makes the scan read just the folders that pass. Those conjuncts leave the filter.</source>
        <translation>在表的每个分区文件夹上检验只读取分区键的合取项，使扫描只读取通过的文件夹。这些合取项从过滤条件中移除。</translation>
    </message>
    <message>
        <source>All rows of a partition have the same keys, so such a conjunct keeps or drops them together.</source>
        <translation>一个分区的所有行都有相同的键，因此这样的合取项要么全部保留它们，要么全部丢弃。</translation>
    </message>
    <message>
        <source>The table is not partitioned, its folders are not on this machine, the scan already has its partitions or a limit, or every conjunct reads another column, a random value or the clock.</source>
        <translation>表没有分区，它的文件夹不在本机，扫描已有分区或行数限制，或者每个合取项都读取了其他列、随机值或时钟。</translation>
    </message>
    <message>
        <source>the conjuncts that the partition keys decide</source>
        <translation>由分区键判定的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that stay above the scan</source>
        <translation>留在扫描之上的合取项</translation>
    </message>
    <message>
        <source>how many partitions pass</source>
        <translation>通过的分区数</translation>
    </message>
    <message>
        <source>The connector takes no projection, the projection needs every column, or the scan already reads only those that are needed.</source>
        <translation>连接器不接受投影，投影需要所有列，或者扫描已经只读取所需的列。</translation>
    </message>
    <message>
        <source>Computes a WITH table that is not deterministic once, so that all its uses see the same rows. Flink has no such operator, and may compute the table anew for each use.</source>
        <translation>对不确定的 WITH 表只计算一次，使它的所有引用处看到相同的行。Flink 没有这样的算子，可能会为每个引用处重新计算该表。</translation>
    </message>
    <message>
        <source>in a choice, the cheapest way to meet each demand on the node</source>
        <translation>在一次选择中，满足对该节点每项要求的最低代价方案</translation>
    </message>
    <message>
        <source>for each of those sets, up to three of the next cheapest plans</source>
        <translation>每个集合中代价次低的至多三个计划</translation>
    </message>
    <message>
        <source>Moves the conjuncts that read only a table function&apos;s input below it, and makes those that read only its results its condition. Flink does both with FilterCorrelateRule, while it decorrelates.</source>
        <translation>把只读取表函数输入的合取项移到表函数之下，并把只读取其结果的合取项变为它的条件。Flink 在去相关时用 FilterCorrelateRule 完成这两件事。</translation>
    </message>
    <message>
        <source>A row that fails the conjunct would fail it above too. Results that may be padding keep their conjuncts above.</source>
        <translation>不满足该合取项的行在上方同样不满足。可能是填充值的结果，其合取项仍留在上方。</translation>
    </message>
    <message>
        <source>No deterministic conjunct reads only the input, or only results that are never padded.</source>
        <translation>没有确定性的合取项只读取输入，或只读取从不被填充的结果。</translation>
    </message>
    <message>
        <source>the conjuncts that move into the input</source>
        <translation>移入输入的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that become the function&apos;s condition</source>
        <translation>成为函数条件的合取项</translation>
    </message>
    <message>
        <source>the conjuncts that stay above</source>
        <translation>留在上方的合取项</translation>
    </message>
    <message>
        <source>Calls a table function for each row: UNNEST, a series, or the one that repeats rows for INTERSECT ALL and EXCEPT ALL.</source>
        <translation>对每一行调用表函数：UNNEST、序列，或为 INTERSECT ALL 和 EXCEPT ALL 重复各行的函数。</translation>
    </message>
    <message>
        <source>Computes a table of WITH RECURSIVE, round by round. Flink has no such operator, and refuses the query.</source>
        <translation>逐轮计算 WITH RECURSIVE 的表。Flink 没有这种算子，会拒绝该查询。</translation>
    </message>
    <message>
        <source>Reads the rows that the last round of a recursion added.</source>
        <translation>读取递归的上一轮加入的行。</translation>
    </message>
    <message>
        <source>The subquery reads the outer row below a FULL join, grouping sets or a recursion, computes a random value, or holds another subquery that stayed correlated. Or the outer rows would be needed twice, and may differ from run to run.</source>
        <translation>子查询在 FULL 连接、分组集或递归之下读取外层行，计算随机值，或含有另一个仍然相关的子查询。或者外层行需要读取两次，而每次运行可能不同。</translation>
    </message>
    <message>
        <source>Splits an aggregate with DISTINCT in two: the first also groups by a hash of the distinct values, and the second adds its results up.</source>
        <translation>把带 DISTINCT 的聚合拆成两个：第一个还按去重值的哈希分组，第二个汇总其结果。</translation>
    </message>
    <message>
        <source>Equal values fall into one bucket, so none is counted twice.</source>
        <translation>相等的值落入同一个桶，因此不会重复计数。</translation>
    </message>
    <message>
        <source>table.optimizer.distinct-agg.split.enabled is not set, no call is DISTINCT, a call is none of COUNT, SUM, AVG, MIN and MAX, or the windows are sessions or of processing time.</source>
        <translation>未设置 table.optimizer.distinct-agg.split.enabled，没有 DISTINCT 调用，某个调用不是 COUNT、SUM、AVG、MIN 或 MAX，或窗口是会话窗口或处理时间窗口。</translation>
    </message>
    <message>
        <source>the columns whose values get a bucket</source>
        <translation>其值要分桶的列</translation>
    </message>
    <message>
        <source>Assigns windows of time to each row. For sessions, all rows of a partition go to one worker.</source>
        <translation>为每一行分配时间窗口。对于会话，同一分区的所有行发往一个工作节点。</translation>
    </message>
    <message>
        <source>Makes watermarks for a source that does not make them itself.</source>
        <translation>为不自行生成水位线的源生成水位线。</translation>
    </message>
    <message>
        <source>Holds the sinks of a statement set together, which Flink keeps as a list of plans.</source>
        <translation>把语句集的各个 sink 合在一起，Flink 把它们保存为计划列表。</translation>
    </message>
    <message>
        <source>Replaces the rank by a constant where only one rank is kept. A deduplication cannot deliver it.</source>
        <translation>只保留一个名次时，用常量取代名次。去重无法输出名次。</translation>
    </message>
    <message>
        <source>Every row that is kept has that rank.</source>
        <translation>保留的每一行都是该名次。</translation>
    </message>
    <message>
        <source>The rank is not delivered, or several ranks are kept.</source>
        <translation>名次不被输出，或保留了多个名次。</translation>
    </message>
    <message>
        <source>the one rank</source>
        <translation>唯一的名次</translation>
    </message>
    <message>
        <source>Drops the columns that nothing needs before a Rank, which keeps its rows in state. The input&apos;s keys stay.</source>
        <translation>在把行保存在状态中的 Rank 之前去掉不需要的列。输入的键会保留。</translation>
    </message>
    <message>
        <source>Every column is needed.</source>
        <translation>每一列都需要。</translation>
    </message>
    <message>
        <source>the columns that the Rank keeps</source>
        <translation>Rank 保留的列</translation>
    </message>
    <message>
        <source>Recognizes a top-N: a window that only ranks its rows, under a filter on that rank.</source>
        <translation>识别 Top-N：只给行排名的窗口，其上有针对该名次的过滤。</translation>
    </message>
    <message>
        <source>The Rank keeps just the rows that the filter would.</source>
        <translation>Rank 保留的正是过滤会保留的行。</translation>
    </message>
    <message>
        <source>The window computes something else too, or the filter gives the rank no single range.</source>
        <translation>窗口还计算别的内容，或过滤没有给名次限定单一范围。</translation>
    </message>
    <message>
        <source>the conjuncts that stay above the Rank</source>
        <translation>留在 Rank 之上的合取项</translation>
    </message>
    <message>
        <source>whether anything reads the rank</source>
        <translation>是否有地方读取名次</translation>
    </message>
    <message>
        <source>Grouping sets are left, or it groups by a window&apos;s start and end.</source>
        <translation>还留有分组集，或它按窗口的起止分组。</translation>
    </message>
    <message>
        <source>Aggregates the rows of a window table function window by window. Each result is sent once, and its state is then freed.</source>
        <translation>逐窗口聚合窗口表函数的行。每个结果只发送一次，随后释放其状态。</translation>
    </message>
    <message>
        <source>No row of a window comes after the watermark has passed its end, unless it is late.</source>
        <translation>水位线越过窗口末尾之后，该窗口不会再有行到达，迟到的除外。</translation>
    </message>
    <message>
        <source>The keys lack window_start or window_end, or those do not come straight from a window table function.</source>
        <translation>键缺少 window_start 或 window_end，或它们并非直接来自窗口表函数。</translation>
    </message>
    <message>
        <source>the keys apart from the window&apos;s columns</source>
        <translation>窗口列以外的键</translation>
    </message>
    <message>
        <source>Computes `GROUP BY TUMBLE(…)`, HOP or SESSION window by window.</source>
        <translation>逐窗口计算 `GROUP BY TUMBLE(…)`、HOP 或 SESSION。</translation>
    </message>
    <message>
        <source>Gives each edge its changelog mode, in two steps. From the sources up: who sends updates and deletes. From the sinks down: who needs the old row of an update. That decides DropUpdateBefore, retracting aggregates, the strategy of a top-N and the sink&apos;s materializer.</source>
        <translation>分两步为每条边确定变更日志模式。从源向上：谁发送更新和删除。从 sink 向下：谁需要更新的旧行。由此决定 DropUpdateBefore、可撤回的聚合、Top-N 的策略和 sink 的物化器。</translation>
    </message>
    <message>
        <source>Each operator gets all that it needs to correct its results.</source>
        <translation>每个算子都能得到修正其结果所需的一切。</translation>
    </message>
    <message>
        <source>Never. If a sink or an operator takes only inserts and would get more, the query is refused.</source>
        <translation>从不。如果 sink 或算子只接受插入却会收到更多，查询将被拒绝。</translation>
    </message>
    <message>
        <source>the operators that send updates of their own accord</source>
        <translation>自行产生更新的算子</translation>
    </message>
    <message>
        <source>the operators that need the old row of an update</source>
        <translation>需要更新旧行的算子</translation>
    </message>
    <message>
        <source>The regular join of streaming mode. It keeps both inputs in state, hashed on the keys, or on one worker if there are none.</source>
        <translation>流模式的常规连接。它把两个输入都保存在状态中，按键哈希；没有键时放在一个工作节点上。</translation>
    </message>
    <message>
        <source>The join is a lookup, a temporal join, a window join or an interval join.</source>
        <translation>该连接是查找连接、时态连接、窗口连接或区间连接。</translation>
    </message>
    <message>
        <source>Joins two streams whose time attributes the condition keeps within a constant distance. It forgets a row when no partner can come any more, and never takes a result back.</source>
        <translation>连接两个流，条件使它们的时间属性相距不超过一个常量。一行不可能再有匹配时即被忘记，结果从不撤回。</translation>
    </message>
    <message>
        <source>The watermarks say when every row in that distance has arrived.</source>
        <translation>水位线表明该距离内的每一行何时到齐。</translation>
    </message>
    <message>
        <source>The condition does not bound one time attribute by the other from both sides, or the join is a semi or anti join.</source>
        <translation>条件没有用一个时间属性从两侧限定另一个，或该连接是半连接或反连接。</translation>
    </message>
    <message>
        <source>the least that the left time may be ahead of the right, in milliseconds</source>
        <translation>左侧时间至少领先右侧多少毫秒</translation>
    </message>
    <message>
        <source>the most that it may be ahead</source>
        <translation>至多领先多少</translation>
    </message>
    <message>
        <source>Joins the results of two window table functions window by window.</source>
        <translation>逐窗口连接两个窗口表函数的结果。</translation>
    </message>
    <message>
        <source>Rows of different windows do not match, and the watermarks say when a window is complete.</source>
        <translation>不同窗口的行不会匹配，水位线表明窗口何时完整。</translation>
    </message>
    <message>
        <source>The inputs have no windows or different ones, or the condition does not equate both their starts and their ends.</source>
        <translation>输入没有窗口或窗口不同，或条件没有同时使它们的起点和终点相等。</translation>
    </message>
    <message>
        <source>Joins each row with the version of a table&apos;s row that held at its event time. Later versions do not change the result.</source>
        <translation>把每一行与表中在其事件时间有效的版本连接。之后的版本不改变结果。</translation>
    </message>
    <message>
        <source>The watermarks say when every earlier version has arrived.</source>
        <translation>水位线表明更早的版本何时到齐。</translation>
    </message>
    <message>
        <source>The join is not FOR SYSTEM_TIME AS OF an event time.</source>
        <translation>该连接不是按事件时间的 FOR SYSTEM_TIME AS OF。</translation>
    </message>
    <message>
        <source>Puts an assigner after each source that cuts its rows into bundles: by the watermark if an operator above waits for that, and otherwise by the clock.</source>
        <translation>在每个源之后放一个分配器，把行切成小批：上方有算子等待水位线时按水位线切分，否则按时钟。</translation>
    </message>
    <message>
        <source>Bundles only delay and combine changes; the last result is the same.</source>
        <translation>小批只是延迟并合并变更，最终结果相同。</translation>
    </message>
    <message>
        <source>Mini-batch is off, the query only filters and projects, or the source feeds a group window.</source>
        <translation>mini-batch 已关闭，查询只做过滤和投影，或该源供给分组窗口。</translation>
    </message>
    <message>
        <source>table.exec.mini-batch.allow-latency, in milliseconds</source>
        <translation>table.exec.mini-batch.allow-latency，以毫秒计</translation>
    </message>
    <message>
        <source>Moves a watermark assigner, and the Calc of computed columns, below a ChangelogNormalize and its Exchange.</source>
        <translation>把水位线分配器和计算列的 Calc 移到 ChangelogNormalize 及其 Exchange 之下。</translation>
    </message>
    <message>
        <source>Neither changes the rows, and the key is kept.</source>
        <translation>两者都不改变行，键也得以保留。</translation>
    </message>
    <message>
        <source>It reads no ChangelogNormalize.</source>
        <translation>它读取的不是 ChangelogNormalize。</translation>
    </message>
    <message>
        <source>the key by which changes are normalized</source>
        <translation>规范化变更所用的键</translation>
    </message>
    <message>
        <source>Drops unread columns, and tests the conjuncts on the key, before a ChangelogNormalize, which then keeps less.</source>
        <translation>在 ChangelogNormalize 之前去掉不读取的列并检验针对键的合取项，使它保存得更少。</translation>
    </message>
    <message>
        <source>All changes of a key pass or fail such a conjunct alike.</source>
        <translation>同一个键的所有变更，对这样的合取项要么都满足，要么都不满足。</translation>
    </message>
    <message>
        <source>Every column is read, and no conjunct tests only the key.</source>
        <translation>每一列都被读取，且没有合取项只检验键。</translation>
    </message>
    <message>
        <source>the conjuncts that read only the key</source>
        <translation>只读取键的合取项</translation>
    </message>
    <message>
        <source>the columns that are read, and the key</source>
        <translation>被读取的列，以及键</translation>
    </message>
    <message>
        <source>Plans an ORDER BY that would have to wait for the end of the stream. Flink refuses it in the end.</source>
        <translation>规划必须等到流结束的 ORDER BY。Flink 最终会拒绝它。</translation>
    </message>
    <message>
        <source>One worker sees every row.</source>
        <translation>一个工作节点看到每一行。</translation>
    </message>
    <message>
        <source>There is a limit, or the order starts with an ascending time attribute.</source>
        <translation>有行数限制，或排序以升序时间属性开头。</translation>
    </message>
    <message>
        <source>Sorts a stream by time: each row waits until the watermark has passed it.</source>
        <translation>按时间对流排序：每一行等到水位线越过它。</translation>
    </message>
    <message>
        <source>No earlier row comes after that, unless it is late.</source>
        <translation>此后不会再有更早的行，迟到的除外。</translation>
    </message>
    <message>
        <source>There is a limit, or the order does not start with an ascending time attribute.</source>
        <translation>有行数限制，或排序不以升序时间属性开头。</translation>
    </message>
    <message>
        <source>Passes the first rows of a stream on.</source>
        <translation>把流的前若干行传下去。</translation>
    </message>
    <message>
        <source>It is no limit without ORDER BY.</source>
        <translation>它不是没有 ORDER BY 的行数限制。</translation>
    </message>
    <message>
        <source>Serves ORDER BY with LIMIT as a top-N of the whole stream.</source>
        <translation>把带 LIMIT 的 ORDER BY 当作整个流的 Top-N。</translation>
    </message>
    <message>
        <source>Computes window functions over a stream, in the order of a time attribute.</source>
        <translation>按时间属性的顺序在流上计算窗口函数。</translation>
    </message>
    <message>
        <source>All rows of a partition reach one worker, and wait there until time has reached them.</source>
        <translation>同一分区的所有行到达一个工作节点，并在那里等待时间到达。</translation>
    </message>
    <message>
        <source>Never. A window that Flink cannot run is refused in the end.</source>
        <translation>从不。Flink 无法运行的窗口最终会被拒绝。</translation>
    </message>
    <message>
        <source>Merges a window table function into the aggregate above it, past Calcs and an Expand.</source>
        <translation>越过 Calc 和 Expand，把窗口表函数并入其上方的聚合。</translation>
    </message>
    <message>
        <source>Nothing in between reads the window&apos;s columns, so each row counts in the same windows.</source>
        <translation>中间没有算子读取窗口的列，因此每一行计入的窗口不变。</translation>
    </message>
    <message>
        <source>Another operator lies in between, or a filter, an expression or a call reads the window&apos;s columns.</source>
        <translation>中间有别的算子，或有过滤、表达式或调用读取窗口的列。</translation>
    </message>
    <message>
        <source>the column by which the aggregate assigns windows</source>
        <translation>聚合用来分配窗口的列</translation>
    </message>
    <message>
        <source>Keeps the top rows of each partition up to date. How much it must remember depends on the changes that it gets, and is decided later.</source>
        <translation>随时更新每个分区排在前列的行。需要记住多少取决于它收到的变更，稍后再定。</translation>
    </message>
    <message>
        <source>All rows of a partition reach one worker.</source>
        <translation>同一分区的所有行到达一个工作节点。</translation>
    </message>
    <message>
        <source>It is a deduplication, or is partitioned by a window.</source>
        <translation>它是去重，或按窗口分区。</translation>
    </message>
    <message>
        <source>Keeps the first or the last row of each key, which takes one row of state for each.</source>
        <translation>保留每个键的第一行或最后一行，每个键占一行状态。</translation>
    </message>
    <message>
        <source>All rows of a key reach one worker.</source>
        <translation>同一个键的所有行到达一个工作节点。</translation>
    </message>
    <message>
        <source>It is not `ROW_NUMBER() … = 1` ordered by one time attribute alone, or it is partitioned by a window.</source>
        <translation>它不是只按一个时间属性排序的 `ROW_NUMBER() … = 1`，或它按窗口分区。</translation>
    </message>
    <message>
        <source>Finds each window&apos;s top rows, and sends them once.</source>
        <translation>找出每个窗口排在前列的行，只发送一次。</translation>
    </message>
    <message>
        <source>PARTITION BY lacks a window&apos;s start or end, or it is a deduplication.</source>
        <translation>PARTITION BY 缺少窗口的起点或终点，或它是去重。</translation>
    </message>
    <message>
        <source>Finds the first or the last row of each key in each window, and sends it once.</source>
        <translation>找出每个窗口中每个键的第一行或最后一行，只发送一次。</translation>
    </message>
    <message>
        <source>PARTITION BY lacks a window&apos;s start or end, or it is not `ROW_NUMBER() … = 1` ordered by one time attribute alone.</source>
        <translation>PARTITION BY 缺少窗口的起点或终点，或它不是只按一个时间属性排序的 `ROW_NUMBER() … = 1`。</translation>
    </message>
    <message>
        <source>Reads a table as a stream. A source that sends upserts, or changes that may repeat, gets a ChangelogNormalize on its primary key.</source>
        <translation>把表当作流读取。发送 upsert 或可能重复的变更的源，会得到一个按主键的 ChangelogNormalize。</translation>
    </message>
    <message>
        <source>The last row of each key is the table&apos;s row.</source>
        <translation>每个键的最后一行就是表中的行。</translation>
    </message>
    <message>
        <source>Such a source has no primary key.</source>
        <translation>这样的源没有主键。</translation>
    </message>
    <message>
        <source>whether the source sends upserts, or changes that may repeat</source>
        <translation>源是否发送 upsert 或可能重复的变更</translation>
    </message>
    <message>
        <source>Refuses a finished streaming plan that has a node for which Flink has no operator, such as a sort that is not by time, a RANK, or an OVER window that looks ahead.</source>
        <translation>完成的流式计划中若有 Flink 没有对应算子的节点，如不按时间的排序、RANK 或向前看的 OVER 窗口，则予以拒绝。</translation>
    </message>
    <message>
        <source>It changes nothing.</source>
        <translation>它不做任何改变。</translation>
    </message>
    <message>
        <source>Flink can run every node.</source>
        <translation>Flink 能运行每个节点。</translation>
    </message>
    <message>
        <source>whether the partial results of every call can be merged</source>
        <translation>每个调用的部分结果是否都能合并</translation>
    </message>
    <message>
        <source>With mini-batch, puts a local aggregate before the shuffle, and a global one after it.</source>
        <translation>启用 mini-batch 时，在重分区之前放本地聚合，之后放全局聚合。</translation>
    </message>
    <message>
        <source>Merging partial results gives the same as aggregating all rows.</source>
        <translation>合并部分结果与聚合所有行得到的结果相同。</translation>
    </message>
    <message>
        <source>Mini-batch is off, the phase strategy is ONE_PHASE, or a call cannot be merged.</source>
        <translation>mini-batch 已关闭，阶段策略是 ONE_PHASE，或某个调用无法合并。</translation>
    </message>
    <message>
        <source>Puts a local window aggregate before the shuffle, and a global one after it. It needs no mini-batch.</source>
        <translation>在重分区之前放本地窗口聚合，之后放全局窗口聚合。它不需要 mini-batch。</translation>
    </message>
    <message>
        <source>The windows are sessions or of processing time, the phase strategy is ONE_PHASE, or a call cannot be merged.</source>
        <translation>窗口是会话窗口或处理时间窗口，阶段策略是 ONE_PHASE，或某个调用无法合并。</translation>
    </message>
    <message>
        <source>Of the four stages of a split distinct aggregate under mini-batch, merges the second and the third.</source>
        <translation>在 mini-batch 下已拆分的去重聚合的四个阶段中，合并第二和第三个。</translation>
    </message>
    <message>
        <source>The last stage adds up the same increments.</source>
        <translation>最后一个阶段累加的增量不变。</translation>
    </message>
    <message>
        <source>The aggregate was not split, or table.optimizer.incremental-agg-enabled is false.</source>
        <translation>该聚合未被拆分，或 table.optimizer.incremental-agg-enabled 为 false。</translation>
    </message>
    <message>
        <source>the keys without the buckets</source>
        <translation>不含桶的键</translation>
    </message>
    <message>
        <source>A view that several statements of a set read is planned apart from them, so that it can run once: no filter or projection moves into it. This last step puts its plan in the place of each use.</source>
        <translation>语句集中被多条语句读取的视图单独规划，以便只运行一次：过滤和投影都不会移入其中。这最后一步把它的计划放回每个使用处。</translation>
    </message>
    <message>
        <source>The plans are the same; only the boundary goes.</source>
        <translation>计划不变，只是去掉了边界。</translation>
    </message>
    <message>
        <source>No view has several readers in a statement set.</source>
        <translation>语句集中没有被多处读取的视图。</translation>
    </message>
    <message>
        <source>Under TRY_RESOLVE, looks for values that may differ between a row and its retraction. A lookup join is told to keep what it found; anything else is refused.</source>
        <translation>在 TRY_RESOLVE 下，查找在一行和它的撤回之间可能不同的值。查找连接会被要求保留查到的结果，其他情况一律拒绝。</translation>
    </message>
    <message>
        <source>A retraction then takes back the very row that was sent.</source>
        <translation>这样撤回的正是先前发送的行。</translation>
    </message>
    <message>
        <source>table.optimizer.non-deterministic-update.strategy is IGNORE, the statement has no sink, or there is no such value.</source>
        <translation>table.optimizer.non-deterministic-update.strategy 为 IGNORE，语句没有 sink，或没有这样的值。</translation>
    </message>
    <message>
        <source>The ON condition holds a subquery, or the time is an event time.</source>
        <translation>ON 条件含有子查询，或该时间是事件时间。</translation>
    </message>
    <message>
        <source>Spells `GROUP BY TUMBLE(…)` and its kind out as a window table function and a plain aggregate. Flink has operators of their own for them, such as HashWindowAggregate.</source>
        <translation>把 `GROUP BY TUMBLE(…)` 之类展开为窗口表函数和普通聚合。Flink 对此有专门的算子，如 HashWindowAggregate。</translation>
    </message>
    <message>
        <source>Each row falls into the same windows either way.</source>
        <translation>两种方式下每一行落入的窗口相同。</translation>
    </message>
    <message>
        <source>the windows</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Drops the columns that nothing reads below the watermark assigner, where the scan may take that over.</source>
        <translation>在水位线分配器之下去掉不读取的列，扫描可在那里接手。</translation>
    </message>
    <message>
        <source>The assigner keeps the event time, and nothing reads the other columns.</source>
        <translation>分配器保留事件时间，其他列无人读取。</translation>
    </message>
    <message>
        <source>Every column is read, or the source would read and compute as much as before.</source>
        <translation>每一列都被读取，或源读取和计算的量不会减少。</translation>
    </message>
    <message>
        <source>the columns that the projection or the watermark reads</source>
        <translation>投影或水位线读取的列</translation>
    </message>
    <message>
        <source>Drops the columns that nothing reads before a window table function, unless that costs more.</source>
        <translation>在窗口表函数之前去掉不读取的列，除非代价更高。</translation>
    </message>
    <message>
        <source>The function keeps its time column, and only appends columns.</source>
        <translation>该函数保留其时间列，并且只追加列。</translation>
    </message>
    <message>
        <source>Every column is read, or the result would cost more.</source>
        <translation>每一列都被读取，或结果的代价更高。</translation>
    </message>
    <message>
        <source>the columns that the projection or the windows read</source>
        <translation>投影或窗口读取的列</translation>
    </message>
    <message>
        <source>Hands the watermark to the source, past the Calc of its computed columns. Reinterpret then marks the event time in that Calc.</source>
        <translation>越过计算列的 Calc，把水位线交给源。随后由 Reinterpret 在该 Calc 中标记事件时间。</translation>
    </message>
    <message>
        <source>The watermarks follow from the same expression over the same rows.</source>
        <translation>水位线仍由同样的行上同样的表达式得出。</translation>
    </message>
    <message>
        <source>The connector makes no watermarks itself.</source>
        <translation>连接器不自行生成水位线。</translation>
    </message>
    <message>
        <source>the watermark&apos;s expression</source>
        <translation>水位线的表达式</translation>
    </message>
    <message>
        <source>Hands the watermark to the source, which needs no assigner then.</source>
        <translation>把水位线交给源，于是不再需要分配器。</translation>
    </message>
    <message>
        <source>Turns the Correlate of `JOIN … FOR SYSTEM_TIME AS OF` an event time into a join, with a mark in its condition that names the two times and the keys.</source>
        <translation>把按事件时间 `JOIN … FOR SYSTEM_TIME AS OF` 的 Correlate 变为连接，并在条件中加入指明两个时间和各键的标记。</translation>
    </message>
    <message>
        <source>The mark stands for the Correlate, and no rule moves a filter through such a join.</source>
        <translation>该标记代表 Correlate，没有规则会把过滤移过这样的连接。</translation>
    </message>
    <message>
        <source>The time is a processing time. If the table has no event time, or the condition no equality, the query is refused.</source>
        <translation>该时间是处理时间。如果表没有事件时间，或条件没有等值，查询将被拒绝。</translation>
    </message>
    <message>
        <source>the event times of the two inputs</source>
        <translation>两个输入的事件时间</translation>
    </message>
    <message>
        <source>Finds the primary key of a temporal join&apos;s table, and adds it to the mark in the condition. The Snapshot is then needless.</source>
        <translation>找出时态连接中表的主键，并加入条件中的标记。此后不再需要 Snapshot。</translation>
    </message>
    <message>
        <source>The rows of one key are the versions of one row.</source>
        <translation>同一个键的各行是同一行的各个版本。</translation>
    </message>
    <message>
        <source>The join is a lookup. If the table has no key, or the condition does not equate it, the query is refused.</source>
        <translation>该连接是查找连接。如果表没有键，或条件没有对它取等值，查询将被拒绝。</translation>
    </message>
    <message>
        <source>the key of the versioned table</source>
        <translation>版本表的键</translation>
    </message>
    <message>
        <source>Turns a time attribute into a plain timestamp wherever it can no longer promise that the watermark has not passed it: in expressions, regular joins and aggregates without a window. A processing time is then read from the clock.</source>
        <translation>凡时间属性不再能保证水位线尚未越过它的地方，即表达式、常规连接和没有窗口的聚合中，把它变为普通时间戳。处理时间此时从时钟读取。</translation>
    </message>
    <message>
        <source>The values stay the same.</source>
        <translation>值保持不变。</translation>
    </message>
    <message>
        <source>No time attribute reaches such a place. If a window or a temporal join is left without its time attribute, the query is refused.</source>
        <translation>没有时间属性到达这样的地方。如果窗口或时态连接因此失去时间属性，查询将被拒绝。</translation>
    </message>
    <message>
        <source>the columns that become plain, and the operators that need that</source>
        <translation>变为普通时间戳的列，以及需要如此的算子</translation>
    </message>
    <message>
        <source>The Aggregate has grouping sets over two copies of a column, or reads a value that the Project computes, or the result would cost more. At equal cost it declines if the Project drops columns, or there are grouping sets or a call has DISTINCT.</source>
        <translation>该 Aggregate 的分组集涉及同一列的两个副本，或者读取了 Project 计算的值，或者结果代价更高。代价相同时，如果 Project 丢弃了列、存在分组集或某个调用带有 DISTINCT，它也会放弃。</translation>
    </message>
    <message>
        <source>Ranks each worker&apos;s sorted rows, shuffles those that may be in the range by the partition keys, and ranks them again.</source>
        <translation>对每个工作节点上已排序的行排名，把可能落在范围内的行按分区键重分区，然后再次排名。</translation>
    </message>
    <message>
        <source>A row&apos;s rank among all rows is no lower than among its own worker&apos;s.</source>
        <translation>一行在所有行中的名次不会比它在自己的工作节点上更靠前。</translation>
    </message>
    <message>
        <source>the distribution and order demanded for the final ranks</source>
        <translation>最终排名所要求的分布和顺序</translation>
    </message>
    <message>
        <source>Replaces a Rank that reads its local one without a shuffle by a single Rank.</source>
        <translation>把不经重分区就读取其局部 Rank 的 Rank 替换为单个 Rank。</translation>
    </message>
    <message>
        <source>Each partition lies on one worker already, so its local ranks are final.</source>
        <translation>每个分区已位于一个工作节点上，所以局部排名就是最终排名。</translation>
    </message>
    <message>
        <source>The MultiJoin is a FULL join, or the filter&apos;s condition is not deterministic or holds a subquery.</source>
        <translation>该 MultiJoin 是 FULL 连接，或者过滤条件不确定或含有子查询。</translation>
    </message>
    <message>
        <source>Orders a MultiJoin&apos;s inputs so that its joins give as few rows as possible in all. Up to `table.optimizer.bushy-join-reorder-threshold` inputs it finds the best plan for every linked subset. Above that it grows a tree from each input, one input at a time, and past 24 inputs it takes the smallest join at each step. Of a FULL join it puts the cheaper input on the left.</source>
        <translation>排列 MultiJoin 的输入，使各连接产生的总行数尽可能少。输入不超过 `table.optimizer.bushy-join-reorder-threshold` 个时，它为每个相连的子集找出最佳计划。超过时，它从每个输入出发，每次加入一个输入来生成一棵树；超过 24 个输入时，每一步选取最小的连接。对 FULL 连接，它把代价较低的输入放在左侧。</translation>
    </message>
    <message>
        <source>the rows of all operators in a FULL join&apos;s left input</source>
        <translation>FULL 连接左输入中所有算子的行数</translation>
    </message>
    <message>
        <source>the same for its right input</source>
        <translation>其右输入的同一数值</translation>
    </message>
    <message>
        <source>Merges a join and the MultiJoins below it into one MultiJoin: a list of inputs and conditions with no order. A Project ends the group, and so does a FULL join or a join on a padded column.</source>
        <translation>把一个连接及其下方的 MultiJoin 合并为一个 MultiJoin：一份没有顺序的输入和条件列表。Project 会结束这一组，FULL 连接或基于补 NULL 的列的连接也是如此。</translation>
    </message>
    <message>
        <source>The join is a semi, anti or lookup join or has a hint, or its condition is not deterministic or holds a subquery. Or FlinkJoinReorderRule is switched off.</source>
        <translation>该连接是半连接、反连接或查找连接，或者带有提示，或者其条件不确定或含有子查询。或者 FlinkJoinReorderRule 已关闭。</translation>
    </message>
    <message>
        <source>an inner or FULL join&apos;s condition, which joins the common list</source>
        <translation>内连接或 FULL 连接的条件，它加入公共列表</translation>
    </message>
    <message>
        <source>Tells a MultiJoin which of its columns the Project above it reads, and removes that Project if it changes nothing.</source>
        <translation>告知 MultiJoin 上方的 Project 读取了它的哪些列；如果该 Project 不改变任何东西，就将其移除。</translation>
    </message>
    <message>
        <source>The MultiJoin delivers the same rows and columns as before.</source>
        <translation>MultiJoin 输出的行和列与之前相同。</translation>
    </message>
    <message>
        <source>The MultiJoin knows its used columns already.</source>
        <translation>该 MultiJoin 已知道它被使用的列。</translation>
    </message>
    <message>
        <source>Before the search for many inputs, adds `a = c` to a MultiJoin that has `a = b` and `b = c`.</source>
        <translation>在针对大量输入的搜索之前，给含有 `a = b` 和 `b = c` 的 MultiJoin 加上 `a = c`。</translation>
    </message>
    <message>
        <source>the groups of columns that are equated with one and the same</source>
        <translation>与同一列相等的各组列</translation>
    </message>
    <message>
        <source>Sorts the windows of one select list by their partition keys and then their order keys.</source>
        <translation>把同一选择列表的窗口先按分区键、再按排序键排序。</translation>
    </message>
    <message>
        <source>No window of a select list reads another&apos;s result, and a Project restores the order of the columns.</source>
        <translation>同一选择列表中的窗口不会读取彼此的结果，并且有一个 Project 恢复列的顺序。</translation>
    </message>
    <message>
        <source>It is not the last of several windows of one select list, or they are in order already.</source>
        <translation>它不是同一选择列表中多个窗口的最后一个，或者这些窗口已经有序。</translation>
    </message>
    <message>
        <source>where each column now stands</source>
        <translation>每一列现在的位置</translation>
    </message>
    <message>
        <source>Takes the rank out of a Rank&apos;s columns where the Calc above does not read it.</source>
        <translation>如果上方的 Calc 不读取排名，就把排名从 Rank 的列中去掉。</translation>
    </message>
    <message>
        <source>Nothing reads the dropped column.</source>
        <translation>没有算子读取被丢弃的列。</translation>
    </message>
    <message>
        <source>The rank is not delivered, or the Calc reads it.</source>
        <translation>排名未被输出，或者 Calc 读取了它。</translation>
    </message>
    <message>
        <source>Recognizes a top-N in a batch plan: a window that only computes RANK, under a filter that gives the rank a constant end.</source>
        <translation>在批计划中识别 top-N：一个只计算 RANK 的窗口，其上的过滤条件给排名设定了常量上限。</translation>
    </message>
    <message>
        <source>The window computes something else, ROW_NUMBER and DENSE_RANK included, or the filter gives the rank no single range with a constant end.</source>
        <translation>该窗口还计算别的内容（包括 ROW_NUMBER 和 DENSE_RANK），或者过滤条件没有给排名设定单一的、上限为常量的范围。</translation>
    </message>
    <message>
        <source>whether the Rank delivers the rank</source>
        <translation>Rank 是否输出排名</translation>
    </message>
    <message>
        <source>Removes an ORDER BY whose input is sorted that way already.</source>
        <translation>移除输入已按该方式排序的 ORDER BY。</translation>
    </message>
    <message>
        <source>The Sort below gives the same order, and a Calc between the two keeps it.</source>
        <translation>下方的 Sort 给出相同的顺序，两者之间的 Calc 会保持它。</translation>
    </message>
    <message>
        <source>The Sort has a limit, or its input is not known to be in its order.</source>
        <translation>该 Sort 带有行数限制，或者不能确定其输入已是该顺序。</translation>
    </message>
    <message>
        <source>the order that the input is known to have</source>
        <translation>已知输入具有的顺序</translation>
    </message>
    <message>
        <source>Moves a projection from between two joins to above them. Flink computes a join&apos;s keys, casts included, in such a projection, and then cannot reorder the joins across it.</source>
        <translation>把两个连接之间的投影移到它们之上。Flink 在这样的投影里计算连接键（包括类型转换），之后就无法跨过它重排连接。</translation>
    </message>
    <message>
        <source>An inner join passes its inputs&apos; columns on unchanged, so the same expressions can be computed from its rows.</source>
        <translation>内连接原样传递输入的各列，因此同样的表达式可以由它的行算出。</translation>
    </message>
    <message>
        <source>The join is not INNER or cannot be reordered, or no input is a projection of a join. Or that projection has a random value, a subquery or a window function.</source>
        <translation>连接不是 INNER 或不能重排，或者没有哪个输入是连接之上的投影；又或者该投影含有随机值、子查询或窗口函数。</translation>
    </message>
    <message>
        <source>the join&apos;s condition, with the projection&apos;s expressions written into it</source>
        <translation>连接的条件，其中已代入投影的表达式</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::AboutController</name>
    <message>
        <source>&amp;About planstep</source>
        <translation>关于 planstep(&amp;A)</translation>
    </message>
    <message>
        <source>A debugger for SQL query plans. Its optimizer is a model of Apache Flink 1.20&apos;s batch planner.</source>
        <translation>SQL 查询计划调试器。其优化器是 Apache Flink 1.20 批规划器的一个模型。</translation>
    </message>
    <message>
        <source>The manual is in %1.</source>
        <translation>手册位于 %1。</translation>
    </message>
    <message>
        <source>About planstep</source>
        <translation>关于 planstep</translation>
    </message>
    <message>
        <source>It uses Qt %1, Graphviz, SQLite, Lua, ICU, PCRE2, libarchive, zlib, Nettle, fmt, nlohmann-json, pugixml, libxlsxwriter, uchardet and utf8proc.</source>
        <translation>它使用 Qt %1、Graphviz、SQLite、Lua、ICU、PCRE2、libarchive、zlib、Nettle、fmt、nlohmann-json、pugixml、libxlsxwriter、uchardet 和 utf8proc。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::AdviceController</name>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Why Does This Produce &amp;Updates?</source>
        <translation>为什么会产生更新？(&amp;U)</translation>
    </message>
    <message>
        <source>At %1 #%2, the selected node</source>
        <translation>在所选节点 %1 #%2</translation>
    </message>
    <message>
        <source>On the whole plan. Select one of its nodes to ask why it produces updates.</source>
        <translation>针对整个计划。选择其中一个节点，可询问它为什么产生更新。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::AlternativesController</name>
    <message>
        <source>Alternatives</source>
        <translation>候选方案</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::BreakpointsController</name>
    <message>
        <source>Breakpoints</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>Debug or &amp;Continue</source>
        <translation>调试或继续(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Reverse Continue</source>
        <translation>反向继续(&amp;R)</translation>
    </message>
    <message>
        <source>To&amp;ggle Breakpoint</source>
        <translation>切换断点(&amp;G)</translation>
    </message>
    <message>
        <source>New Brea&amp;kpoint…</source>
        <translation>新建断点(&amp;K)…</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Remove &amp;All Breakpoints</source>
        <translation>删除所有断点(&amp;A)</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ChangedFilesController</name>
    <message>
        <source>Run again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>Changed on disk: %1</source>
        <translation>磁盘上已更改：%1</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ChartController</name>
    <message>
        <source>A chart needs a column of numbers.</source>
        <translation>图表需要一个数值列。</translation>
    </message>
    <message>
        <source>Run a query to chart its rows.</source>
        <translation>运行查询后即可为其结果绘制图表。</translation>
    </message>
    <message>
        <source>Drawing the chart…</source>
        <translation>正在绘制图表…</translation>
    </message>
    <message>
        <source>No row has a value to draw.</source>
        <translation>没有可绘制的值。</translation>
    </message>
    <message>
        <source>Left out: %1, past the last bar that fits</source>
        <translation>未画出：%1，超出了柱形数量上限</translation>
    </message>
    <message>
        <source>Left out: %1 without a value</source>
        <translation>未画出：%1，没有值</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ComparisonController</name>
    <message>
        <source>Two Traces Side b&amp;y Side</source>
        <translation>并排比较两份跟踪(&amp;Y)</translation>
    </message>
    <message>
        <source>&amp;Keep This Trace</source>
        <translation>保留此跟踪(&amp;K)</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>已保留</translation>
    </message>
    <message>
        <source>Kept. Change the query, plan it, and press Ctrl+Shift+K to compare.</source>
        <translation>已保留。修改查询并规划后，按 Ctrl+Shift+K 比较。</translation>
    </message>
    <message>
        <source>&amp;Compare with the Kept Trace</source>
        <translation>与保留的跟踪比较(&amp;C)</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Compare with a &amp;Saved Trace…</source>
        <translation>与已保存的跟踪比较(&amp;S)…</translation>
    </message>
    <message>
        <source>Compare with a Saved Trace</source>
        <translation>与已保存的跟踪比较</translation>
    </message>
    <message>
        <source>Traces (*.json)</source>
        <translation>跟踪文件 (*.json)</translation>
    </message>
    <message>
        <source>First divergence</source>
        <translation>首个分歧</translation>
    </message>
    <message>
        <source>Final plans</source>
        <translation>最终计划</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭 (Esc)</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>%1 is not a trace.</source>
        <translation>%1 不是跟踪文件。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::DebugState</name>
    <message>
        <source>%1, line %2, column %3: %4</source>
        <translation>%1，第 %2 行，第 %3 列：%4</translation>
    </message>
    <message>
        <source>No query is planned. Type one, then press F5.</source>
        <translation>尚未规划任何查询。输入查询后按 F5。</translation>
    </message>
    <message>
        <source>A saved trace cannot be changed. Open the query&apos;s tables and plan it with Ctrl+F5.</source>
        <translation>已保存的跟踪不能修改。请打开查询所用的表，再按 Ctrl+F5 规划。</translation>
    </message>
    <message>
        <source>This trace has only the text of its plans. Open the query&apos;s tables and plan it with Ctrl+F5.</source>
        <translation>此跟踪只有计划的文本。请打开查询所用的表，再按 Ctrl+F5 规划。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::EditController</name>
    <message>
        <source>column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>view</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Find…</source>
        <translation>查找(&amp;F)…</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find Pre&amp;vious</source>
        <translation>查找上一个(&amp;V)</translation>
    </message>
    <message>
        <source>R&amp;eplace…</source>
        <translation>替换(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Go to Line…</source>
        <translation>转到行(&amp;G)…</translation>
    </message>
    <message>
        <source>Complete the &amp;Word</source>
        <translation>补全单词(&amp;W)</translation>
    </message>
    <message>
        <source>Co&amp;mment or Uncomment</source>
        <translation>注释或取消注释(&amp;M)</translation>
    </message>
    <message>
        <source>Go to Line</source>
        <translation>转到行</translation>
    </message>
    <message>
        <source>Line, from 1 to %1:</source>
        <translation>行号（1 到 %1）：</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::EventsController</name>
    <message>
        <source>E&amp;vents of a Table…</source>
        <translation>表的事件(&amp;V)…</translation>
    </message>
    <message>
        <source>The query reads no table.</source>
        <translation>该查询不读取任何表。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::EventsDialog</name>
    <message>
        <source>Events of a Table</source>
        <translation>表的事件</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Insert a row</source>
        <translation>插入一行</translation>
    </message>
    <message>
        <source>Remove the row</source>
        <translation>删除该行</translation>
    </message>
    <message>
        <source>From a file…</source>
        <translation>来自文件…</translation>
    </message>
    <message>
        <source>Events arrive from the top down. The kind in op is +I, -U, +U or -D, and +I if it is empty. Any other empty cell is NULL.</source>
        <translation>事件自上而下到达。op 中的种类为 +I、-U、+U 或 -D，留空则为 +I。其他空单元格为 NULL。</translation>
    </message>
    <message>
        <source>Its events are in %1. Those that you type here take their place.</source>
        <translation>它的事件在 %1 中。在这里输入的事件会取而代之。</translation>
    </message>
    <message>
        <source>A File of Events</source>
        <translation>事件文件</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::FilesController</name>
    <message>
        <source>&amp;New</source>
        <translation>新建(&amp;N)</translation>
    </message>
    <message>
        <source>Save &amp;Trace…</source>
        <translation>保存跟踪(&amp;T)…</translation>
    </message>
    <message>
        <source>Save Trace</source>
        <translation>保存跟踪</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Open the &amp;Walkthrough</source>
        <translation>打开入门示例(&amp;W)</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>Opening the walkthrough…</source>
        <translation>正在打开入门示例…</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Saving the trace…</source>
        <translation>正在保存跟踪…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>&amp;Open Tables, Scripts or a Workspace…</source>
        <translation>打开表、脚本或工作区(&amp;O)…</translation>
    </message>
    <message>
        <source>A window holds one workspace, and %1 were given.</source>
        <translation>一个窗口只能容纳一个工作区，但给出了 %1 个。</translation>
    </message>
    <message>
        <source>Traces</source>
        <translation>跟踪记录</translation>
    </message>
    <message>
        <source>Open a Fol&amp;der as a Table…</source>
        <translation>将文件夹作为表打开(&amp;D)…</translation>
    </message>
    <message>
        <source>Tables, scripts, workspaces, rules, lessons and traces (*.planstep *.lua *.java *.md *.csv *.tsv *.json *.jsonl *.xlsx *.parquet *.gz *.bz2 *.xz *.zst *.db *.sqlite *.sqlite3 *.sql);;All files (*)</source>
        <translation>表、脚本、工作区、规则、课程和跟踪 (*.planstep *.lua *.java *.md *.csv *.tsv *.json *.jsonl *.xlsx *.parquet *.gz *.bz2 *.xz *.zst *.db *.sqlite *.sqlite3 *.sql);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Open a Folder as a Table</source>
        <translation>将文件夹作为表打开</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::FlinkController</name>
    <message>
        <source>Flin&amp;k</source>
        <translation>Flin&amp;k</translation>
    </message>
    <message>
        <source>&amp;Record from Flink</source>
        <translation>从 Flink 录制(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Compare with Flink</source>
        <translation>与 Flink 比较(&amp;C)</translation>
    </message>
    <message>
        <source>Run &amp;on Flink</source>
        <translation>在 Flink 上运行(&amp;O)</translation>
    </message>
    <message>
        <source>Show the Last Stack &amp;Trace…</source>
        <translation>显示最近的堆栈跟踪(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Paste or Open EXPLAIN…</source>
        <translation>粘贴或打开 EXPLAIN(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Export as Flink SQL…</source>
        <translation>导出为 Flink SQL(&amp;E)…</translation>
    </message>
    <message>
        <source>Export as Flink SQL</source>
        <translation>导出为 Flink SQL</translation>
    </message>
    <message>
        <source>Flink &amp;Settings…</source>
        <translation>Flink 设置(&amp;S)…</translation>
    </message>
    <message>
        <source>Comparing with Flink…</source>
        <translation>正在与 Flink 比较…</translation>
    </message>
    <message>
        <source>embedded Flink</source>
        <translation>内嵌 Flink</translation>
    </message>
    <message>
        <source>Flink at %1</source>
        <translation>位于 %1 的 Flink</translation>
    </message>
    <message>
        <source>The job on %1 is %2.</source>
        <translation>%1 上的作业状态：%2。</translation>
    </message>
    <message>
        <source>starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>Running on Flink…</source>
        <translation>正在 Flink 上运行…</translation>
    </message>
    <message>
        <source>%1: %2 in %3</source>
        <translation>%1：%2，用时 %3</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Pasted EXPLAIN</source>
        <translation>粘贴的 EXPLAIN</translation>
    </message>
    <message>
        <source>Trace from %1</source>
        <translation>来自 %1 的跟踪</translation>
    </message>
    <message>
        <source>SQL scripts</source>
        <translation>SQL 脚本</translation>
    </message>
    <message>
        <source>%1: %2 so far</source>
        <translation>%1：目前 %2</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Ask Flink</source>
        <translation>询问 Flink</translation>
    </message>
    <message>
        <source>The built-in planner cannot plan this query. Flink&apos;s own may.</source>
        <translation>内置规划器无法规划此查询，Flink 自己的规划器或许可以。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::GridController</name>
    <message>
        <source>The selection is more than the %1 MB that planstep puts on the clipboard. Select less, or use Run &gt; Export Results.</source>
        <translation>所选内容超过了 planstep 放入剪贴板的上限 %1 MB。请少选一些，或使用“运行 &gt; 导出结果”。</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy with &amp;Headers</source>
        <translation>连同表头复制(&amp;H)</translation>
    </message>
    <message>
        <source>Copy as &amp;Markdown</source>
        <translation>复制为 Markdown(&amp;M)</translation>
    </message>
    <message>
        <source>Show the Whole &amp;Value</source>
        <translation>显示完整的值(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Sort by This Column</source>
        <translation>按此列排序(&amp;S)</translation>
    </message>
    <message>
        <source>Sorting…</source>
        <translation>正在排序…</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>正在复制…</translation>
    </message>
    <message>
        <source>Copied %1</source>
        <translation>已复制 %1</translation>
    </message>
    <message>
        <source>1 cell</source>
        <translation>1 个单元格</translation>
    </message>
    <message>
        <source>%1 cells</source>
        <translation>%1 个单元格</translation>
    </message>
    <message>
        <source>%1. %2 got a &apos; in front; Run &gt; Guard Against Formulas turns that off.</source>
        <translation>%1。%2前面加上了 &apos;；可在“运行 &gt; 防止公式”中关闭。</translation>
    </message>
    <message>
        <source>Filtering…</source>
        <translation>正在筛选…</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::HandoutsController</name>
    <message>
        <source>Han&amp;d Out</source>
        <translation>导出讲义(&amp;D)</translation>
    </message>
    <message>
        <source>The Whole Trace as a &amp;Web Page…</source>
        <translation>整个跟踪，导出为网页(&amp;W)…</translation>
    </message>
    <message>
        <source>This Step as a &amp;Markdown Article…</source>
        <translation>此步骤，导出为 Markdown 文章(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Before and After as SVG, PNG or DOT…</source>
        <translation>之前与之后，导出为 SVG、PNG 或 DOT(&amp;B)…</translation>
    </message>
    <message>
        <source>This &amp;Plan as SVG, PNG or DOT…</source>
        <translation>此计划，导出为 SVG、PNG 或 DOT(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Copy the Trees as a Picture</source>
        <translation>将两棵树复制为图片(&amp;C)</translation>
    </message>
    <message>
        <source>C&amp;opy This Plan as a Picture</source>
        <translation>将此计划复制为图片(&amp;O)</translation>
    </message>
    <message>
        <source>Export the Trace</source>
        <translation>导出跟踪</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Export the Step</source>
        <translation>导出步骤</translation>
    </message>
    <message>
        <source>Markdown</source>
        <translation>Markdown</translation>
    </message>
    <message>
        <source>Export Before and After</source>
        <translation>导出之前与之后</translation>
    </message>
    <message>
        <source>Export the Plan</source>
        <translation>导出计划</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>PNG picture</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>Graphviz graph</source>
        <translation>Graphviz 图</translation>
    </message>
    <message>
        <source>Drawing the picture…</source>
        <translation>正在绘制图片…</translation>
    </message>
    <message>
        <source>Copied the picture</source>
        <translation>已复制图片</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>The Whole Trace as PD&amp;F, a Step to a Page…</source>
        <translation>整个跟踪导出为 PDF，每页一步(&amp;F)…</translation>
    </message>
    <message>
        <source>P&amp;rint the Steps…</source>
        <translation>打印步骤(&amp;R)…</translation>
    </message>
    <message>
        <source>Printing…</source>
        <translation>正在打印…</translation>
    </message>
    <message>
        <source>Pages printed: %1</source>
        <translation>已打印 %1 页</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::HistoryController</name>
    <message>
        <source>&amp;History…</source>
        <translation>历史记录(&amp;H)…</translation>
    </message>
    <message>
        <source>Clear History</source>
        <translation>清除历史记录</translation>
    </message>
    <message>
        <source>Forget all that was run?</source>
        <translation>要清除所有运行记录吗？</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ImportController</name>
    <message>
        <source>%1 holds no table.</source>
        <translation>%1 中没有表。</translation>
    </message>
    <message>
        <source>Preview…</source>
        <translation>预览…</translation>
    </message>
    <message>
        <source>&amp;Import a Data File with a Preview…</source>
        <translation>预览并导入数据文件(&amp;I)…</translation>
    </message>
    <message>
        <source>Change &amp;How It Is Read…</source>
        <translation>更改读取方式(&amp;H)…</translation>
    </message>
    <message>
        <source>Options…</source>
        <translation>选项…</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>%1 did not open.</source>
        <translation>未能打开 %1。</translation>
    </message>
    <message>
        <source>Check how %1 was read.</source>
        <translation>请检查 %1 的读取方式。</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>Data files (*.csv *.tsv *.txt *.json *.jsonl *.ndjson *.xlsx *.parquet *.gz *.bz2 *.xz *.zst);;All files (*)</source>
        <translation>数据文件 (*.csv *.tsv *.txt *.json *.jsonl *.ndjson *.xlsx *.parquet *.gz *.bz2 *.xz *.zst);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::InspectorController</name>
    <message>
        <source>Step to a rule to see the values that it computed.</source>
        <translation>单步到某条规则，即可查看它算出的值。</translation>
    </message>
    <message>
        <source>None is set yet.</source>
        <translation>尚未设置任何变量。</translation>
    </message>
    <message>
        <source>This step has no variables.</source>
        <translation>此步骤没有变量。</translation>
    </message>
    <message>
        <source>Select a node in a plan to see its estimate, its cost and its columns.</source>
        <translation>在计划中选择一个节点，可查看其估计值、代价和列。</translation>
    </message>
    <message>
        <source>Node #%1: %2</source>
        <translation>节点 #%1：%2</translation>
    </message>
    <message>
        <source>F1 opens its entry in the rule reference.</source>
        <translation>按 F1 打开它在规则参考中的条目。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::KeptTablesController</name>
    <message>
        <source>&amp;Bring Back Dropped or Replaced Tables</source>
        <translation>恢复被删除或替换的表(&amp;B)</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Kept in the workspace: %1</source>
        <translation>已保留在工作区中：%1</translation>
    </message>
    <message>
        <source>The tables are back as they were.</source>
        <translation>表已恢复原样。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::LanguageController</name>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言 / Lan&amp;guage</translation>
    </message>
    <message>
        <source>As the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::LayoutController</name>
    <message>
        <source>&amp;Layout</source>
        <translation>布局(&amp;L)</translation>
    </message>
    <message>
        <source>The %1 layout (%2)</source>
        <translation>%1布局（%2）</translation>
    </message>
    <message>
        <source>&amp;Reset This Layout</source>
        <translation>重置此布局(&amp;R)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::LessonsController</name>
    <message>
        <source>The query in the editor cannot be planned.</source>
        <translation>编辑器中的查询无法规划。</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Open a Lesson…</source>
        <translation>打开课程(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a Lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Lessons (*.md)</source>
        <translation>课程 (*.md)</translation>
    </message>
    <message>
        <source>&amp;Next Page</source>
        <translation>下一页(&amp;N)</translation>
    </message>
    <message>
        <source>Next ›</source>
        <translation>下一页 ›</translation>
    </message>
    <message>
        <source>&amp;Previous Page</source>
        <translation>上一页(&amp;P)</translation>
    </message>
    <message>
        <source>‹ Previous</source>
        <translation>‹ 上一页</translation>
    </message>
    <message>
        <source>Show the Tables and &amp;Steps Too</source>
        <translation>同时显示表和步骤(&amp;S)</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>&amp;Close the Lesson</source>
        <translation>关闭课程(&amp;C)</translation>
    </message>
    <message>
        <source>New to query plans? Start the first lesson</source>
        <translation>初次接触查询计划？从第一课开始</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>This lesson has mistakes. The Messages tab lists them, each with its line.</source>
        <translation>此课程有错误。“消息”标签页列出了每个错误及其行号。</translation>
    </message>
    <message>
        <source>%1 (query %2)</source>
        <translation>%1（查询 %2）</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在核对…</translation>
    </message>
    <message>
        <source>This is for the query as you have changed it.</source>
        <translation>这是针对你修改后的查询的结果。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::LineageController</name>
    <message>
        <source>Where did this come from?</source>
        <translation>它从何而来？</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::MessagesController</name>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Messages (%1)</source>
        <translation>消息 (%1)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::NodeFinderController</name>
    <message>
        <source>Fin&amp;d in the Plan</source>
        <translation>在计划中查找(&amp;D)</translation>
    </message>
    <message>
        <source>Find in the plan</source>
        <translation>在计划中查找</translation>
    </message>
    <message>
        <source>The &amp;Slowest Node of the Run</source>
        <translation>本次运行中最慢的节点(&amp;S)</translation>
    </message>
    <message>
        <source>Slowest</source>
        <translation>最慢节点</translation>
    </message>
    <message>
        <source>The Wo&amp;rst Estimate of the Run</source>
        <translation>本次运行中最差的估计(&amp;R)</translation>
    </message>
    <message>
        <source>Worst estimate</source>
        <translation>最差估计</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 处</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>第 %1 个，共 %2 个</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::PlanningService</name>
    <message>
        <source>Planning…</source>
        <translation>正在规划…</translation>
    </message>
    <message>
        <source>Planning on Flink…</source>
        <translation>正在用 Flink 规划…</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::PlansController</name>
    <message>
        <source>&amp;Fit the Whole Plan</source>
        <translation>显示整个计划(&amp;F)</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Plans as &amp;Text</source>
        <translation>以文本显示计划(&amp;T)</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Tables are read and measured when first needed. Ctrl+. stops.</source>
        <translation>表在首次用到时才读取并测量。按 Ctrl+. 停止。</translation>
    </message>
    <message>
        <source>No plan</source>
        <translation>没有计划</translation>
    </message>
    <message>
        <source>No query yet</source>
        <translation>还没有查询</translation>
    </message>
    <message>
        <source>Put the error right, then press F5.</source>
        <translation>改正错误后按 F5。</translation>
    </message>
    <message>
        <source>Open or drop CSV files, a SQLite database or a script. Type a query, then press F5.</source>
        <translation>打开或拖入 CSV 文件、SQLite 数据库或脚本。输入查询后按 F5。</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>The &amp;Change</source>
        <translation>变化部分(&amp;C)</translation>
    </message>
    <message>
        <source>The change</source>
        <translation>变化部分</translation>
    </message>
    <message>
        <source>The &amp;Whole Plan</source>
        <translation>完整计划(&amp;W)</translation>
    </message>
    <message>
        <source>Whole plan</source>
        <translation>完整计划</translation>
    </message>
    <message>
        <source>The Plan as an O&amp;utline</source>
        <translation>以大纲显示计划(&amp;U)</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
    <message>
        <source>Ready to plan</source>
        <translation>可以开始规划</translation>
    </message>
    <message>
        <source>F5 plans the query at the cursor, and Ctrl+Enter runs it.</source>
        <translation>按 F5 规划光标处的查询，按 Ctrl+Enter 运行。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::PresentationController</name>
    <message>
        <source>&amp;Present</source>
        <translation>演示(&amp;P)</translation>
    </message>
    <message>
        <source>This is the plan that runs.</source>
        <translation>这就是实际运行的计划。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Step %1 of %2, stage %3</source>
        <translation>第 %1 步，共 %2 步，环节 %3</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>The final plans</source>
        <translation>最终计划</translation>
    </message>
    <message>
        <source>Row %1 of %2</source>
        <translation>第 %1 行，共 %2 行</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ProgressController</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>Finding the columns of %1…</source>
        <translation>正在识别 %1 的列…</translation>
    </message>
    <message>
        <source>Loading %1…</source>
        <translation>正在加载 %1…</translation>
    </message>
    <message>
        <source>Measuring statistics…</source>
        <translation>正在测量统计信息…</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::RecentFilesController</name>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>%1  —  %2</source>
        <translation>%1  —  %2</translation>
    </message>
    <message>
        <source>&amp;Clear the List</source>
        <translation>清空列表(&amp;C)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::RecoveryController</name>
    <message>
        <source>Recover Work</source>
        <translation>恢复工作</translation>
    </message>
    <message>
        <source>planstep ended before your work of %1 was saved. Recover it?</source>
        <translation>planstep 在保存你 %1 的工作之前已退出。要恢复吗？</translation>
    </message>
    <message>
        <source>&amp;Recover</source>
        <translation>恢复(&amp;R)</translation>
    </message>
    <message>
        <source>Ask &amp;Next Time</source>
        <translation>下次再问(&amp;N)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ReferenceController</name>
    <message>
        <source>About &amp;This Step&apos;s Rule</source>
        <translation>关于此步骤的规则(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Rule Reference</source>
        <translation>规则参考(&amp;R)</translation>
    </message>
    <message>
        <source>Opening the example…</source>
        <translation>正在打开示例…</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Your rules</source>
        <translation>你的规则</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ResultNotesController</name>
    <message>
        <source>Cast and run</source>
        <translation>转换类型并运行</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ResultsBarController</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 行，共 %2</translation>
    </message>
    <message>
        <source>Count %1</source>
        <translation>计数 %1</translation>
    </message>
    <message>
        <source>Count %1   Sum %2   Average %3</source>
        <translation>计数 %1   求和 %2   平均值 %3</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ResultsExportController</name>
    <message>
        <source>&amp;Export Results…</source>
        <translation>导出结果(&amp;E)…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Export Results</source>
        <translation>导出结果</translation>
    </message>
    <message>
        <source>Exporting %1…</source>
        <translation>正在导出 %1…</translation>
    </message>
    <message>
        <source>Exported %1 to %2</source>
        <translation>已将 %1导出到 %2</translation>
    </message>
    <message>
        <source>&amp;Guard Against Formulas in Copies and Exports</source>
        <translation>在复制和导出时防止公式(&amp;G)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::RulesController</name>
    <message>
        <source>R&amp;ule</source>
        <translation>规则(&amp;U)</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>In Lua, for the built-in planner</source>
        <translation>Lua，用于内置规划器</translation>
    </message>
    <message>
        <source>In Java, for Flink</source>
        <translation>Java，用于 Flink</translation>
    </message>
    <message>
        <source>New Rule in &amp;Lua</source>
        <translation>新建 Lua 规则(&amp;L)</translation>
    </message>
    <message>
        <source>New Rule in &amp;Java</source>
        <translation>新建 Java 规则(&amp;J)</translation>
    </message>
    <message>
        <source>&amp;Save the Rule, and Plan Again</source>
        <translation>保存规则并重新规划(&amp;S)</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save the rule, and plan again (%1 in its editor)</source>
        <translation>保存规则并重新规划（在其编辑器中按 %1）</translation>
    </message>
    <message>
        <source>Save the Rule &amp;As…</source>
        <translation>规则另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Close the Rule</source>
        <translation>关闭规则(&amp;C)</translation>
    </message>
    <message>
        <source>Save Rule</source>
        <translation>保存规则</translation>
    </message>
    <message>
        <source>%1 holds other text than this rule started from. Save over that?</source>
        <translation>%1 的内容与此规则打开时不同。要覆盖吗？</translation>
    </message>
    <message>
        <source>Rules in Lua</source>
        <translation>Lua 规则</translation>
    </message>
    <message>
        <source>Rules in Java</source>
        <translation>Java 规则</translation>
    </message>
    <message>
        <source>Save %1</source>
        <translation>保存 %1</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Close Rule</source>
        <translation>关闭规则</translation>
    </message>
    <message>
        <source>%1 has changes. Save them?</source>
        <translation>%1 已修改。要保存吗？</translation>
    </message>
    <message>
        <source>A rule in Java runs only on Flink.</source>
        <translation>Java 规则只能在 Flink 上运行。</translation>
    </message>
    <message>
        <source>This came with the workspace. Java can do all that you can do, so read it first.</source>
        <translation>它来自工作区。Java 代码拥有你的全部权限，请先读一遍。</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>The query was planned without this rule.</source>
        <translation>规划此查询时未使用这条规则。</translation>
    </message>
    <message>
        <source>No query is planned.</source>
        <translation>尚未规划任何查询。</translation>
    </message>
    <message>
        <source>✗ At step %1 it changes the rows.</source>
        <translation>✗ 它在第 %1 步改变了结果行。</translation>
    </message>
    <message>
        <source>It did not fire on this query. F4 asks why not.</source>
        <translation>它没有在此查询上触发。按 F4 查看原因。</translation>
    </message>
    <message>
        <source>✓ Firings: %1. Verify found no difference.</source>
        <translation>✓ 触发 %1 次。验证未发现差异。</translation>
    </message>
    <message>
        <source>Firings: %1.</source>
        <translation>触发 %1 次。</translation>
    </message>
    <message>
        <source>Firings: %1, of which Verify could check %2.</source>
        <translation>触发 %1 次，其中 %2 次可以验证。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::RunController</name>
    <message>
        <source>this subtree reads a row of the query around it, so it cannot run by itself</source>
        <translation>此子树读取外层查询的行，因此无法单独运行</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run the Plan &amp;After This Step</source>
        <translation>运行此步骤之后的计划(&amp;A)</translation>
    </message>
    <message>
        <source>Run this step</source>
        <translation>运行此步</translation>
    </message>
    <message>
        <source>Run the Selected Sub&amp;tree</source>
        <translation>运行所选子树(&amp;T)</translation>
    </message>
    <message>
        <source>Run subtree</source>
        <translation>运行子树</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>plan after step %1</source>
        <translation>第 %1 步之后的计划</translation>
    </message>
    <message>
        <source>plan as written</source>
        <translation>原始计划</translation>
    </message>
    <message>
        <source>final plan</source>
        <translation>最终计划</translation>
    </message>
    <message>
        <source>last plan</source>
        <translation>最后的计划</translation>
    </message>
    <message>
        <source>subtree of %1 #%2</source>
        <translation>%1 #%2 的子树</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>%1: %2 in %3</source>
        <translation>%1：%2，用时 %3</translation>
    </message>
    <message>
        <source>Ctrl+Enter runs the query. Ctrl+Shift+Enter runs the plan as it stands after this step.</source>
        <translation>Ctrl+Enter 运行查询。Ctrl+Shift+Enter 运行此步骤之后的计划。</translation>
    </message>
    <message>
        <source>&amp;Run the Selection or the Query at the Cursor</source>
        <translation>运行所选内容或光标处的查询(&amp;R)</translation>
    </message>
    <message>
        <source>took effect</source>
        <translation>已生效</translation>
    </message>
    <message>
        <source>The statements took effect. There is no query to give rows.</source>
        <translation>语句已生效。没有可给出结果行的查询。</translation>
    </message>
    <message>
        <source>reordered plan</source>
        <translation>重排序后的计划</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::RunStepsController</name>
    <message>
        <source>&amp;Watch the Run, Row by Row</source>
        <translation>逐行观察运行(&amp;W)</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Back to the previous breakpoint</source>
        <translation>回到上一个断点</translation>
    </message>
    <message>
        <source>◀ Event</source>
        <translation>◀ 事件</translation>
    </message>
    <message>
        <source>The previous event</source>
        <translation>上一个事件</translation>
    </message>
    <message>
        <source>◀ Step</source>
        <translation>◀ 步骤</translation>
    </message>
    <message>
        <source>The previous operator</source>
        <translation>上一个算子</translation>
    </message>
    <message>
        <source>Step ▶</source>
        <translation>步骤 ▶</translation>
    </message>
    <message>
        <source>The next operator</source>
        <translation>下一个算子</translation>
    </message>
    <message>
        <source>Event ▶</source>
        <translation>事件 ▶</translation>
    </message>
    <message>
        <source>The next event</source>
        <translation>下一个事件</translation>
    </message>
    <message>
        <source>Continue to the next breakpoint</source>
        <translation>继续到下一个断点</translation>
    </message>
    <message>
        <source>Stop at:</source>
        <translation>停在：</translation>
    </message>
    <message>
        <source>this operator (F9)</source>
        <translation>此算子 (F9)</translation>
    </message>
    <message>
        <source>a retraction</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>a late row</source>
        <translation>迟到的行</translation>
    </message>
    <message>
        <source>a key</source>
        <translation>某个键</translation>
    </message>
    <message>
        <source>Stop at a key</source>
        <translation>停在某个键</translation>
    </message>
    <message>
        <source>Arrival</source>
        <translation>到达顺序</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>The run has no row to watch.</source>
        <translation>这次运行没有可观察的行。</translation>
    </message>
    <message>
        <source>By event time</source>
        <translation>按事件时间</translation>
    </message>
    <message>
        <source>In turn</source>
        <translation>轮流</translation>
    </message>
    <message>
        <source>At random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>%1 first</source>
        <translation>%1 优先</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ScriptController</name>
    <message>
        <source>&amp;Debug the Query from the Start</source>
        <translation>从头调试查询(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Next Query</source>
        <translation>下一个查询(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Query</source>
        <translation>上一个查询(&amp;P)</translation>
    </message>
    <message>
        <source>Go to the &amp;Editor</source>
        <translation>转到编辑器(&amp;E)</translation>
    </message>
    <message>
        <source>%1:  %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Choose a query</source>
        <translation>选择查询</translation>
    </message>
    <message>
        <source>Query %1 of %2</source>
        <translation>第 %1 个查询，共 %2 个</translation>
    </message>
    <message>
        <source>edited; F5 plans it again</source>
        <translation>已编辑；按 F5 重新规划</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::SearchController</name>
    <message>
        <source>Go to</source>
        <translation>转到</translation>
    </message>
    <message>
        <source>The join order, step %1</source>
        <translation>连接顺序，第 %1 步</translation>
    </message>
    <message>
        <source>The start of the memo, step %1</source>
        <translation>Memo 的起点，第 %1 步</translation>
    </message>
    <message>
        <source>The finished memo</source>
        <translation>完成后的 Memo</translation>
    </message>
    <message>
        <source>No query is planned.</source>
        <translation>尚未规划任何查询。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::SourceController</name>
    <message>
        <source>The source of this step&apos;s rule</source>
        <translation>此步骤规则的源代码</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Source folder…</source>
        <translation>源代码文件夹…</translation>
    </message>
    <message>
        <source>Choose a Source Folder</source>
        <translation>选择源代码文件夹</translation>
    </message>
    <message>
        <source>Sources jar…</source>
        <translation>源代码 jar…</translation>
    </message>
    <message>
        <source>Choose a Sources Jar</source>
        <translation>选择源代码 jar</translation>
    </message>
    <message>
        <source>Jars (*.jar *.zip)</source>
        <translation>Jar 文件 (*.jar *.zip)</translation>
    </message>
    <message>
        <source>Step to a rule to see its source. F11 then goes into its lines.</source>
        <translation>单步到某条规则即可查看其源代码，再按 F11 逐行进入。</translation>
    </message>
    <message>
        <source>This step has no recorded lines.</source>
        <translation>此步骤没有记录代码行。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::StepsController</name>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>ran: %1</source>
        <translation>已运行：%1</translation>
    </message>
    <message>
        <source>Step &amp;Back</source>
        <translation>后退一步(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Step</source>
        <translation>单步(&amp;S)</translation>
    </message>
    <message>
        <source>Step &amp;Into</source>
        <translation>单步进入(&amp;I)</translation>
    </message>
    <message>
        <source>Step &amp;Out</source>
        <translation>单步跳出(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;First: the Plan as Written</source>
        <translation>开头：原始计划(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Last: the Final Plan</source>
        <translation>结尾：最终计划(&amp;L)</translation>
    </message>
    <message>
        <source>Fil&amp;ter the Steps</source>
        <translation>筛选步骤(&amp;T)</translation>
    </message>
    <message>
        <source>Show D&amp;eclined Attempts</source>
        <translation>显示被放弃的尝试(&amp;E)</translation>
    </message>
    <message>
        <source>Show declined</source>
        <translation>显示已放弃</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有步骤</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Step Back Into</source>
        <translation>向后步入</translation>
    </message>
    <message>
        <source>Step Back Out</source>
        <translation>向后步出</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::SwitchesController</name>
    <message>
        <source>mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>&amp;Measure Statistics from the Rows</source>
        <translation>从数据行测量统计信息(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;No Statistics: Flink&apos;s Defaults</source>
        <translation>无统计信息：使用 Flink 的默认值(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Batch</source>
        <translation>批模式(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Streaming</source>
        <translation>流模式(&amp;S)</translation>
    </message>
    <message>
        <source>Statistics: %1</source>
        <translation>统计信息：%1</translation>
    </message>
    <message>
        <source>Measuring is on, but the script sets statistics, or a table has no rows to measure.</source>
        <translation>测量已开启，但脚本设定了统计信息，或某个表没有可测量的行。</translation>
    </message>
    <message>
        <source>The statistics that this plan was made with</source>
        <translation>生成此计划所用的统计信息</translation>
    </message>
    <message>
        <source>Streaming</source>
        <translation>流模式</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批模式</translation>
    </message>
    <message>
        <source>scripted</source>
        <translation>由脚本设定</translation>
    </message>
    <message>
        <source>The Built-&amp;in Planner</source>
        <translation>内置规划器(&amp;I)</translation>
    </message>
    <message>
        <source>Real &amp;Flink</source>
        <translation>真实的 Flink(&amp;F)</translation>
    </message>
    <message>
        <source>Planner: Flink</source>
        <translation>规划器：Flink</translation>
    </message>
    <message>
        <source>Planner: built-in</source>
        <translation>规划器：内置</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::TableCommandsController</name>
    <message>
        <source>Show &amp;Statistics and Rows</source>
        <translation>显示统计信息和数据行(&amp;S)</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Insert the &amp;Name in the Editor</source>
        <translation>将名称插入编辑器(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Close the Table</source>
        <translation>关闭表(&amp;C)</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>Closed %1. Run &gt; Bring Back restores it.</source>
        <translation>已关闭 %1。可用“运行 &gt; 恢复被删除或替换的表”恢复。</translation>
    </message>
    <message>
        <source>Closed %1</source>
        <translation>已关闭 %1</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::TabsController</name>
    <message>
        <source>New Ta&amp;b</source>
        <translation>新建标签页(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Save Script</source>
        <translation>保存脚本(&amp;S)</translation>
    </message>
    <message>
        <source>Save Script &amp;As…</source>
        <translation>脚本另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Rena&amp;me Tab…</source>
        <translation>重命名标签页(&amp;M)…</translation>
    </message>
    <message>
        <source>S&amp;hare with Other Tabs</source>
        <translation>与其他标签页共享(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Close Tab</source>
        <translation>关闭标签页(&amp;C)</translation>
    </message>
    <message>
        <source>Reopen C&amp;losed Tab</source>
        <translation>重新打开已关闭的标签页(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Next Script</source>
        <translation>下一个脚本(&amp;N)</translation>
    </message>
    <message>
        <source>Pre&amp;vious Script</source>
        <translation>上一个脚本(&amp;V)</translation>
    </message>
    <message>
        <source>Close Tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>%1 has changes. Save them?</source>
        <translation>%1 已修改。要保存吗？</translation>
    </message>
    <message>
        <source>Rename Tab</source>
        <translation>重命名标签页</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名称：</translation>
    </message>
    <message>
        <source>Name (the file keeps its own):</source>
        <translation>名称（文件名不变）：</translation>
    </message>
    <message>
        <source>Save Script</source>
        <translation>保存脚本</translation>
    </message>
    <message>
        <source>Another program has changed %1 since it was opened. Save over those changes?</source>
        <translation>%1 在打开之后已被其他程序修改。要覆盖这些修改吗？</translation>
    </message>
    <message>
        <source>Save %1</source>
        <translation>保存 %1</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>SQL scripts</source>
        <translation>SQL 脚本</translation>
    </message>
    <message>
        <source>%1 (shared)</source>
        <translation>%1（共享）</translation>
    </message>
    <message>
        <source>It runs before the other tabs, so they see what it declares.</source>
        <translation>它先于其他标签页运行，因此它们能看到它的声明。</translation>
    </message>
    <message>
        <source>A sample, with tables of its own.</source>
        <translation>示例，带有自己的表。</translation>
    </message>
    <message>
        <source>Scripts</source>
        <translation>脚本</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ThemeController</name>
    <message>
        <source>The&amp;me</source>
        <translation>主题(&amp;M)</translation>
    </message>
    <message>
        <source>As the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>Te&amp;xt Size</source>
        <translation>文字大小(&amp;X)</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::TrialController</name>
    <message>
        <source>same cost</source>
        <translation>代价相同</translation>
    </message>
    <message>
        <source>CPU %1%</source>
        <translation>CPU %1%</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Rule test</source>
        <translation>规则测试</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Where the rule fired</source>
        <translation>规则触发的位置</translation>
    </message>
    <message>
        <source>&amp;Test This Rule on the Samples</source>
        <translation>用示例测试此规则(&amp;T)</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Test This Rule on a &amp;Folder…</source>
        <translation>用文件夹测试此规则(&amp;F)…</translation>
    </message>
    <message>
        <source>Choose a Folder of Queries</source>
        <translation>选择查询文件夹</translation>
    </message>
    <message>
        <source>Testing… %1%</source>
        <translation>正在测试… %1%</translation>
    </message>
    <message>
        <source>Switch the rule on first.</source>
        <translation>请先开启此规则。</translation>
    </message>
    <message>
        <source>Choose its planner first: the built-in one for Lua, and Flink for Java.</source>
        <translation>请先选择它的规划器：Lua 用内置规划器，Java 用 Flink。</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>正在测试…</translation>
    </message>
    <message>
        <source>Testing the rule…</source>
        <translation>正在测试规则…</translation>
    </message>
    <message>
        <source>It fired on %1 of %2 queries.</source>
        <translation>它在 %2 个查询中的 %1 个上触发。</translation>
    </message>
    <message>
        <source>Cheaper: %1, dearer: %2, wrong: %3, failed: %4.</source>
        <translation>代价降低：%1，升高：%2，结果错误：%3，失败：%4。</translation>
    </message>
    <message>
        <source>Queries that cannot be planned at all: %1.</source>
        <translation>完全无法规划的查询：%1 个。</translation>
    </message>
    <message>
        <source>The smallest counterexample: %1</source>
        <translation>最小反例：%1</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::VerifyController</name>
    <message>
        <source>Verify</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>&amp;Verify Steps</source>
        <translation>验证各步骤(&amp;V)</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Verifying…</source>
        <translation>正在验证…</translation>
    </message>
    <message>
        <source>Verify steps (F7) runs the plan before and after each step, on your tables and on small generated ones, and compares the rows.</source>
        <translation>“验证步骤”(F7) 会在你的表和生成的小表上运行每一步前后的计划，并比较结果行。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::WhatIfController</name>
    <message>
        <source>Side by side</source>
        <translation>并排比较</translation>
    </message>
    <message>
        <source>Undo all</source>
        <translation>全部撤销</translation>
    </message>
    <message>
        <source>&amp;What If…</source>
        <translation>假设分析(&amp;W)…</translation>
    </message>
    <message>
        <source>What if…</source>
        <translation>假设分析…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Each change is written into the script as a SET statement, and planned at once.</source>
        <translation>每项更改都会以 SET 语句写入脚本，并立即重新规划。</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::WhyNotController</name>
    <message>
        <source>W&amp;hy Did a Rule Not Fire?</source>
        <translation>规则为何未触发？(&amp;H)</translation>
    </message>
    <message>
        <source>at %1 #%2, the selected node</source>
        <translation>在所选节点 %1 #%2 处</translation>
    </message>
    <message>
        <source>in the whole query; select a node to ask about it</source>
        <translation>针对整个查询；选择节点可单独询问</translation>
    </message>
    <message>
        <source>Choose any rule to see why it did not fire.</source>
        <translation>选择任意规则，查看它为何没有触发。</translation>
    </message>
    <message>
        <source>No rule has that name. Pick one from the list.</source>
        <translation>没有这个名称的规则。请从列表中选择。</translation>
    </message>
    <message>
        <source>Asking Flink…</source>
        <translation>正在询问 Flink…</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::Workers</name>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>There is not enough memory.</source>
        <translation>内存不足。</translation>
    </message>
    <message>
        <source>This is a bug in planstep: %1</source>
        <translation>这是 planstep 的缺陷：%1</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::WorkspaceController</name>
    <message>
        <source>Save &amp;Workspace</source>
        <translation>保存工作区(&amp;W)</translation>
    </message>
    <message>
        <source>Save Wor&amp;kspace As…</source>
        <translation>工作区另存为(&amp;K)…</translation>
    </message>
    <message>
        <source>&amp;Forget the Missing Files</source>
        <translation>移除缺失文件的链接(&amp;F)</translation>
    </message>
    <message>
        <source>Some scripts have changes. Save them?</source>
        <translation>有些脚本已修改。要保存吗？</translation>
    </message>
    <message>
        <source>The workspace %1 has changes. Save them?</source>
        <translation>工作区 %1 已修改。要保存吗？</translation>
    </message>
    <message>
        <source>The tables that you made are not saved. Save them, with the scripts, as a workspace?</source>
        <translation>你创建的表尚未保存。要将它们连同脚本一起保存为工作区吗？</translation>
    </message>
    <message>
        <source>Unsaved Work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Opening the workspace…</source>
        <translation>正在打开工作区…</translation>
    </message>
    <message>
        <source>Some linked files could not be opened. See Messages.</source>
        <translation>有些链接的文件无法打开。请查看“消息”。</translation>
    </message>
    <message>
        <source>Save Workspace</source>
        <translation>保存工作区</translation>
    </message>
    <message>
        <source>Saving the workspace…</source>
        <translation>正在保存工作区…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>%1 — %2</source>
        <translation>%1 — %2</translation>
    </message>
    <message>
        <source>Nothing has been run. F5 plans the query at the cursor, and Ctrl+Enter runs it.</source>
        <translation>尚未运行任何内容。F5 规划光标处的查询，Ctrl+Enter 运行它。</translation>
    </message>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Some rules have changes. Save them, with the tables and scripts, as a workspace?</source>
        <translation>有些规则已修改。要把它们与表和脚本一起保存为工作区吗？</translation>
    </message>
</context>
<context>
    <name>planstep::desktop::ui</name>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Equivalence groups</source>
        <translation>等价组</translation>
    </message>
    <message>
        <source>About this rule</source>
        <translation>关于此规则</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排比较</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Why not?</source>
        <translation>为何未触发？</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Row by row</source>
        <translation>逐行</translation>
    </message>
</context>
<context>
    <name>planstep::ui::AlternativesView</name>
    <message>
        <source>Alternatives</source>
        <translation>候选方案</translation>
    </message>
    <message>
        <source>No node of this plan had alternatives.</source>
        <translation>此计划中没有节点存在候选方案。</translation>
    </message>
    <message>
        <source>No query is planned.</source>
        <translation>尚未规划任何查询。</translation>
    </message>
    <message>
        <source>Cost: %1, log scale</source>
        <translation>代价：%1，对数刻度</translation>
    </message>
    <message>
        <source>Cost: %1</source>
        <translation>代价：%1</translation>
    </message>
</context>
<context>
    <name>planstep::ui::BreakpointDialog</name>
    <message>
        <source>Type part of a rule&apos;s name</source>
        <translation>输入规则名称的一部分</translation>
    </message>
    <message>
        <source>the step as a whole</source>
        <translation>整个步骤</translation>
    </message>
    <message>
        <source>any table</source>
        <translation>任意表</translation>
    </message>
    <message>
        <source>Stop also when the rule &amp;declines</source>
        <translation>规则放弃时也停止(&amp;D)</translation>
    </message>
    <message>
        <source>Breakpoint</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>&amp;Rule</source>
        <translation>规则(&amp;R)</translation>
    </message>
    <message>
        <source>At the &amp;stage</source>
        <translation>环节(&amp;S)</translation>
    </message>
    <message>
        <source>Only for the &amp;table</source>
        <translation>仅限表(&amp;T)</translation>
    </message>
    <message>
        <source>From &amp;hit number</source>
        <translation>起始命中次数(&amp;H)</translation>
    </message>
    <message>
        <source>Neither planstep nor this trace has a rule of that name.</source>
        <translation>planstep 和此跟踪中都没有这个名称的规则。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ChartView</name>
    <message>
        <source>Across: %1</source>
        <translation>横轴：%1</translation>
    </message>
    <message>
        <source>Up: %1</source>
        <translation>纵轴：%1</translation>
    </message>
    <message>
        <source>Bars</source>
        <translation>柱形图</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Scatter</source>
        <translation>散点图</translation>
    </message>
</context>
<context>
    <name>planstep::ui::CodeEditor</name>
    <message>
        <source>SQL script</source>
        <translation>SQL 脚本</translation>
    </message>
    <message>
        <source>Type a query, then press F5.</source>
        <translation>输入查询后按 F5。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ComparisonModel</name>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>The final plan</source>
        <translation>最终计划</translation>
    </message>
    <message>
        <source>Planning failed</source>
        <translation>规划失败</translation>
    </message>
    <message>
        <source>The plan as written</source>
        <translation>原始计划</translation>
    </message>
    <message>
        <source>The plan that the phase gave</source>
        <translation>该阶段给出的计划</translation>
    </message>
    <message>
        <source>◀ first divergence</source>
        <translation>◀ 首个分歧</translation>
    </message>
    <message>
        <source>plans differ</source>
        <translation>计划不同</translation>
    </message>
    <message>
        <source>same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>on one side only</source>
        <translation>仅一侧有</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ComparisonView</name>
    <message>
        <source>Aligned steps</source>
        <translation>对齐的步骤</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ContestModel</name>
    <message>
        <source>Candidate</source>
        <translation>候选方案</translation>
    </message>
    <message>
        <source>Own cost</source>
        <translation>自身代价</translation>
    </message>
    <message>
        <source>With inputs</source>
        <translation>含输入</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Broadcast hash join</source>
        <translation>广播哈希连接</translation>
    </message>
    <message>
        <source>too large: the left input has %1, the right %2, and the threshold is %3</source>
        <translation>过大：左输入为 %1，右输入为 %2，而阈值为 %3</translation>
    </message>
</context>
<context>
    <name>planstep::ui::DockArea</name>
    <message>
        <source>Un&amp;fold</source>
        <translation>展开(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fold</source>
        <translation>折叠(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>Move &amp;Left</source>
        <translation>左移(&amp;L)</translation>
    </message>
    <message>
        <source>Move &amp;Right</source>
        <translation>右移(&amp;R)</translation>
    </message>
    <message>
        <source>Move &amp;Up</source>
        <translation>上移(&amp;U)</translation>
    </message>
    <message>
        <source>Move &amp;Down</source>
        <translation>下移(&amp;D)</translation>
    </message>
</context>
<context>
    <name>planstep::ui::FindBar</name>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Previous match (Shift+F3)</source>
        <translation>上一个匹配项 (Shift+F3)</translation>
    </message>
    <message>
        <source>Next match (F3)</source>
        <translation>下一个匹配项 (F3)</translation>
    </message>
    <message>
        <source>Match the letter case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Word</source>
        <translation>全词</translation>
    </message>
    <message>
        <source>Match whole words only</source>
        <translation>只匹配完整的单词</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace this match, and find the next</source>
        <translation>替换此匹配项并查找下一个</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Replace every match</source>
        <translation>替换所有匹配项</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭 (Esc)</translation>
    </message>
    <message>
        <source>%1 replaced</source>
        <translation>已替换 %1 处</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>第 %1 个，共 %2 个</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 处</translation>
    </message>
</context>
<context>
    <name>planstep::ui::HistoryDialog</name>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>Search the SQL, the script&apos;s name and the outcome</source>
        <translation>搜索 SQL、脚本名称和结果</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Nothing to show. Ctrl+Enter in the editor runs a query.</source>
        <translation>没有可显示的内容。在编辑器中按 Ctrl+Enter 可运行查询。</translation>
    </message>
    <message>
        <source>&amp;Reopen</source>
        <translation>重新打开(&amp;R)</translation>
    </message>
    <message>
        <source>C&amp;lear History</source>
        <translation>清除历史记录(&amp;L)</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ImportDialog</name>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>The same in SQL</source>
        <translation>等效的 SQL</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>&amp;Import</source>
        <translation>导入(&amp;I)</translation>
    </message>
    <message>
        <source>Import %1</source>
        <translation>导入 %1</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>%1 has %2</source>
        <translation>%1 有 %2</translation>
    </message>
    <message>
        <source>This is the first of %1 tables, which are all imported.</source>
        <translation>这是 %1 个表中的第一个，它们都会被导入。</translation>
    </message>
    <message>
        <source>Notice: %1.</source>
        <translation>通知：%1。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ImportForm</name>
    <message>
        <source>Table &amp;name</source>
        <translation>表名(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>格式(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Separator</source>
        <translation>分隔符(&amp;S)</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>Bar</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>&amp;Encoding</source>
        <translation>编码(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Lines to skip</source>
        <translation>跳过的行数(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Header</source>
        <translation>表头(&amp;H)</translation>
    </message>
    <message>
        <source>Column names</source>
        <translation>列名</translation>
    </message>
    <message>
        <source>No header</source>
        <translation>无表头</translation>
    </message>
    <message>
        <source>&amp;Rows under key</source>
        <translation>数据行所在的键(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Decimal mark</source>
        <translation>小数点(&amp;D)</translation>
    </message>
    <message>
        <source>Point (1.5)</source>
        <translation>句点 (1.5)</translation>
    </message>
    <message>
        <source>Comma (1,5)</source>
        <translation>逗号 (1,5)</translation>
    </message>
    <message>
        <source>Date &amp;order</source>
        <translation>日期顺序(&amp;O)</translation>
    </message>
    <message>
        <source>Day first (31/01)</source>
        <translation>日在前 (31/01)</translation>
    </message>
    <message>
        <source>Month first (01/31)</source>
        <translation>月在前 (01/31)</translation>
    </message>
    <message>
        <source>&amp;Bad values</source>
        <translation>无效值(&amp;B)</translation>
    </message>
    <message>
        <source>Become NULL</source>
        <translation>变为 NULL</translation>
    </message>
    <message>
        <source>Col&amp;umn</source>
        <translation>列(&amp;U)</translation>
    </message>
    <message>
        <source>Its &amp;type</source>
        <translation>列类型(&amp;T)</translation>
    </message>
    <message>
        <source>Detected: %1</source>
        <translation>检测到：%1</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Ambiguous: choose one</source>
        <translation>有歧义：请选择</translation>
    </message>
    <message>
        <source>Are an error</source>
        <translation>视为错误</translation>
    </message>
    <message>
        <source>&amp;Quotes</source>
        <translation>引号(&amp;Q)</translation>
    </message>
    <message>
        <source>Are plain text</source>
        <translation>视为普通文本</translation>
    </message>
    <message>
        <source>S&amp;paces and N/A</source>
        <translation>空格与 N/A(&amp;P)</translation>
    </message>
    <message>
        <source>Tidied away</source>
        <translation>清理掉</translation>
    </message>
    <message>
        <source>Kept as written</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>L&amp;ast row</source>
        <translation>最后一行(&amp;A)</translation>
    </message>
    <message>
        <source>Totals: left out</source>
        <translation>合计：略去</translation>
    </message>
    <message>
        <source>Currenc&amp;y and %</source>
        <translation>货币和百分号(&amp;Y)</translation>
    </message>
    <message>
        <source>Read as numbers</source>
        <translation>读作数字</translation>
    </message>
    <message>
        <source>Is data</source>
        <translation>是数据</translation>
    </message>
    <message>
        <source>Stay text</source>
        <translation>保留为文本</translation>
    </message>
</context>
<context>
    <name>planstep::ui::JoinGraphView</name>
    <message>
        <source>The join graph</source>
        <translation>连接图</translation>
    </message>
</context>
<context>
    <name>planstep::ui::JoinOrderView</name>
    <message>
        <source>Subsets of the inputs</source>
        <translation>输入的子集</translation>
    </message>
    <message>
        <source>This step does not list the orders that it tried. Its variables have what it computed.</source>
        <translation>此步骤没有列出它尝试过的顺序。它计算的值见变量面板。</translation>
    </message>
    <message>
        <source>Best order of each subset, and those that lost</source>
        <translation>各子集的最佳顺序及落选的顺序</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
</context>
<context>
    <name>planstep::ui::LessonView</name>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Bring back the lesson&apos;s query</source>
        <translation>恢复课程的查询</translation>
    </message>
    <message>
        <source>Page %1 of %2</source>
        <translation>第 %1 页，共 %2 页</translation>
    </message>
    <message>
        <source>Open in the debugger</source>
        <translation>在调试器中打开</translation>
    </message>
</context>
<context>
    <name>planstep::ui::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Debug</source>
        <translation>调试(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Settings</source>
        <translation>设置(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>F5 Debug or continue      F9 Breakpoint      F10 Step      F11 Step into      Shift+F10 Back      Shift+F11 Step out      Ctrl+Enter Run</source>
        <translation>F5 调试或继续      F9 断点      F10 单步      F11 单步进入      Shift+F10 后退      Shift+F11 单步跳出      Ctrl+Enter 运行</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Pa&amp;nels</source>
        <translation>面板(&amp;N)</translation>
    </message>
</context>
<context>
    <name>planstep::ui::MemoView</name>
    <message>
        <source>The memo</source>
        <translation>Memo 结构</translation>
    </message>
    <message>
        <source>Group, demand and alternative</source>
        <translation>组、要求与候选方案</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>This trace has no search for a physical plan.</source>
        <translation>此跟踪不含对物理计划的搜索。</translation>
    </message>
    <message>
        <source>The search for a physical plan begins at step %1.</source>
        <translation>对物理计划的搜索从第 %1 步开始。</translation>
    </message>
    <message>
        <source>its parent lost</source>
        <translation>其父节点落选</translation>
    </message>
    <message>
        <source>cheapest</source>
        <translation>代价最低</translation>
    </message>
</context>
<context>
    <name>planstep::ui::MessagesView</name>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>No errors or notices.</source>
        <translation>没有错误或通知。</translation>
    </message>
    <message>
        <source>… and %1 more</source>
        <translation>……另有 %1 条</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Add this statement to the script, and plan again</source>
        <translation>将此语句加入脚本并重新规划</translation>
    </message>
</context>
<context>
    <name>planstep::ui::Minimap</name>
    <message>
        <source>The whole plan</source>
        <translation>完整计划</translation>
    </message>
</context>
<context>
    <name>planstep::ui::OfferBar</name>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
</context>
<context>
    <name>planstep::ui::PanelStack</name>
    <message>
        <source>Fold, close or move this panel. You can also drag its tab.</source>
        <translation>折叠、关闭或移动此面板。也可以拖动它的标签。</translation>
    </message>
    <message>
        <source>Fold, close or move this panel</source>
        <translation>折叠、关闭或移动此面板</translation>
    </message>
</context>
<context>
    <name>planstep::ui::PlanOutline</name>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Estimated rows</source>
        <translation>估计行数</translation>
    </message>
    <message>
        <source>Cost (cpu)</source>
        <translation>代价（CPU）</translation>
    </message>
    <message>
        <source>Actual rows</source>
        <translation>实际行数</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
</context>
<context>
    <name>planstep::ui::PredictionCard</name>
    <message>
        <source>Check</source>
        <translation>核对</translation>
    </message>
    <message>
        <source>✓ Right</source>
        <translation>✓ 正确</translation>
    </message>
    <message>
        <source>✗ Not quite</source>
        <translation>✗ 不太对</translation>
    </message>
</context>
<context>
    <name>planstep::ui::PresentationView</name>
    <message>
        <source>Leave (Esc)</source>
        <translation>退出 (Esc)</translation>
    </message>
    <message>
        <source>Arrows and Space step. 0 fits the whole plan.</source>
        <translation>方向键和空格键单步。按 0 显示整个计划。</translation>
    </message>
    <message>
        <source>SQL (S)</source>
        <translation>SQL（S）</translation>
    </message>
    <message>
        <source>Variables (V)</source>
        <translation>变量（V）</translation>
    </message>
    <message>
        <source>No variables.</source>
        <translation>没有变量。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ResultsModel</name>
    <message>
        <source>Empty text</source>
        <translation>空文本</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ResultsPage</name>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Filter the rows</source>
        <translation>筛选行</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ResultsView</name>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>没有行。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::RulePanel</name>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>The rule&apos;s source</source>
        <translation>规则的源代码</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Run It</source>
        <translation>运行它</translation>
    </message>
    <message>
        <source>Plan on Flink</source>
        <translation>用 Flink 规划</translation>
    </message>
    <message>
        <source>A rule is a file in Lua, for the built-in planner, or in Java, for Flink. New starts from one that works, and File &gt; Open takes one of yours.

Each time that you save it, the query is planned again and verified.</source>
        <translation>规则是一个文件：Lua 用于内置规划器，Java 用于 Flink。“新建”从一条可用的规则开始，“文件 &gt; 打开”可打开你自己的规则。

每次保存，都会重新规划并验证查询。</translation>
    </message>
    <message>
        <source>Whether the planner uses this rule</source>
        <translation>规划器是否使用此规则</translation>
    </message>
</context>
<context>
    <name>planstep::ui::RuleReferenceView</name>
    <message>
        <source>Open &amp;example</source>
        <translation>打开示例(&amp;E)</translation>
    </message>
    <message>
        <source>Rule Reference</source>
        <translation>规则参考</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Search names, variables and text</source>
        <translation>搜索名称、变量和正文</translation>
    </message>
    <message>
        <source>About this rule</source>
        <translation>关于此规则</translation>
    </message>
    <message>
        <source>In a tab of its own, at this rule&apos;s step</source>
        <translation>在单独的标签页中打开，并停在此规则的步骤</translation>
    </message>
    <message>
        <source>not Flink&apos;s</source>
        <translation>非 Flink 规则</translation>
    </message>
    <message>
        <source>In the name</source>
        <translation>名称匹配</translation>
    </message>
    <message>
        <source>In the text</source>
        <translation>正文匹配</translation>
    </message>
    <message>
        <source>No rule mentions all those words.</source>
        <translation>没有规则同时提到这些词。</translation>
    </message>
    <message>
        <source>planstep has no rule of this name, so there is no entry for it.</source>
        <translation>planstep 没有这个名称的规则，因此没有对应的条目。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::RunView</name>
    <message>
        <source>It keeps no state. Click another operator to watch that one.</source>
        <translation>它不保存状态。点击其他算子可观察那个算子。</translation>
    </message>
    <message>
        <source>The plan that runs</source>
        <translation>正在运行的计划</translation>
    </message>
    <message>
        <source>The result&apos;s changelog</source>
        <translation>结果的变更日志</translation>
    </message>
    <message>
        <source>The result: %1</source>
        <translation>结果：%1</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ScriptPanel</name>
    <message>
        <source>SQL script</source>
        <translation>SQL 脚本</translation>
    </message>
</context>
<context>
    <name>planstep::ui::StepView</name>
    <message>
        <source>%1 of %2 changed nodes in full view</source>
        <translation>%2 个变化的节点中有 %1 个完整可见</translation>
    </message>
</context>
<context>
    <name>planstep::ui::StepsPanel</name>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>The optimizer&apos;s steps appear here once a query is planned.</source>
        <translation>规划查询之后，优化器的步骤将显示在这里。</translation>
    </message>
    <message>
        <source>Rule, operator, table or column</source>
        <translation>规则、算子、表或列</translation>
    </message>
</context>
<context>
    <name>planstep::ui::TableDialog</name>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>由你设定</translation>
    </message>
    <message>
        <source>measured, not in use</source>
        <translation>已测量，未使用</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>数据行</translation>
    </message>
    <message>
        <source>Columns and statistics</source>
        <translation>列和统计信息</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>computed</source>
        <translation>计算列</translation>
    </message>
    <message>
        <source>Distinct</source>
        <translation>不同值</translation>
    </message>
    <message>
        <source>NULLs</source>
        <translation>NULL 个数</translation>
    </message>
    <message>
        <source>Least</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Greatest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Mean length</source>
        <translation>平均长度</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最大长度</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>统计信息</translation>
    </message>
    <message>
        <source>Rows: %1 (%2)</source>
        <translation>行数：%1（%2）</translation>
    </message>
    <message>
        <source>Rows: unknown</source>
        <translation>行数：未知</translation>
    </message>
    <message>
        <source>The first %1</source>
        <translation>前 %1</translation>
    </message>
</context>
<context>
    <name>planstep::ui::TablesPanel</name>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Open or drop a data file, or declare a table in the script.</source>
        <translation>打开或拖入数据文件，或在脚本中声明表。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::Text</name>
    <message>
        <source>Neither has a final plan</source>
        <translation>两者都没有最终计划</translation>
    </message>
    <message>
        <source>Only one has a final plan</source>
        <translation>只有一方有最终计划</translation>
    </message>
    <message>
        <source>The final plans are the same</source>
        <translation>最终计划相同</translation>
    </message>
    <message>
        <source>The final plans differ</source>
        <translation>最终计划不同</translation>
    </message>
    <message>
        <source>Planning failed: %1</source>
        <translation>规划失败：%1</translation>
    </message>
    <message>
        <source>The final plan&apos;s cost was not recorded.</source>
        <translation>未记录最终计划的代价。</translation>
    </message>
    <message>
        <source>Final cost: %1</source>
        <translation>最终代价：%1</translation>
    </message>
    <message>
        <source>Group %1: %2 equal columns</source>
        <translation>第 %1 组：%2 个相等的列</translation>
    </message>
    <message>
        <source>Group %1: %2 equal columns, rewritten</source>
        <translation>第 %1 组：%2 个相等的列，已改写</translation>
    </message>
    <message>
        <source>Group %1: %2 equal columns, unchanged</source>
        <translation>第 %1 组：%2 个相等的列，未改变</translation>
    </message>
    <message>
        <source>left input</source>
        <translation>左输入</translation>
    </message>
    <message>
        <source>right input</source>
        <translation>右输入</translation>
    </message>
    <message>
        <source>kept</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>dropped</source>
        <translation>去掉</translation>
    </message>
    <message>
        <source>A bold outline marks each side&apos;s first column.</source>
        <translation>粗边框标出每一侧的第一列。</translation>
    </message>
    <message>
        <source>subquery</source>
        <translation>子查询</translation>
    </message>
    <message>
        <source>… and %1 more</source>
        <translation>……另有 %1 条</translation>
    </message>
    <message>
        <source>inputs not drawn: %1</source>
        <translation>未绘出的输入：%1</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1，用时 %2</translation>
    </message>
    <message>
        <source>%1 memory</source>
        <translation>内存 %1</translation>
    </message>
    <message>
        <source>%1 spilled</source>
        <translation>溢写 %1</translation>
    </message>
    <message>
        <source>%1 exchanged</source>
        <translation>交换 %1</translation>
    </message>
    <message>
        <source>estimate %1 times too high</source>
        <translation>估计值偏高 %1 倍</translation>
    </message>
    <message>
        <source>estimate %1 times too low</source>
        <translation>估计值偏低 %1 倍</translation>
    </message>
    <message>
        <source>1 row</source>
        <translation>1 行</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>由你设定</translation>
    </message>
    <message>
        <source>assumed</source>
        <translation>假定</translation>
    </message>
    <message>
        <source>derived</source>
        <translation>推导</translation>
    </message>
    <message>
        <source>Rests on statistics measured from the rows.</source>
        <translation>依据从数据行测得的统计信息。</translation>
    </message>
    <message>
        <source>Rests on statistics that you set.</source>
        <translation>依据你设定的统计信息。</translation>
    </message>
    <message>
        <source>Rests on one of Flink&apos;s defaults, for want of statistics.</source>
        <translation>因缺少统计信息，依据 Flink 的一个默认值。</translation>
    </message>
    <message>
        <source>Follows from the query alone.</source>
        <translation>仅由查询本身推出。</translation>
    </message>
    <message>
        <source>cpu</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>io</source>
        <translation>IO</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>a tie, so the first won</source>
        <translation>代价相同，先提出者胜出</translation>
    </message>
    <message>
        <source>no rival</source>
        <translation>没有竞争者</translation>
    </message>
    <message>
        <source>decided by %1</source>
        <translation>由 %1 决定</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>在 %1</translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>针对 %1</translation>
    </message>
    <message>
        <source>from hit %1</source>
        <translation>从第 %1 次命中起</translation>
    </message>
    <message>
        <source>also on declines</source>
        <translation>放弃时也停止</translation>
    </message>
    <message>
        <source>no hit</source>
        <translation>未命中</translation>
    </message>
    <message>
        <source>1 hit</source>
        <translation>命中 1 次</translation>
    </message>
    <message>
        <source>%1 hits</source>
        <translation>命中 %1 次</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>tied, but offered later</source>
        <translation>代价相同，但提出较晚</translation>
    </message>
    <message>
        <source>lost on %1</source>
        <translation>输在 %1</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1，条件 %2</translation>
    </message>
    <message>
        <source>%1, as %2</source>
        <translation>%1，要求 %2</translation>
    </message>
    <message>
        <source>step %1: made it</source>
        <translation>第 %1 步：生成</translation>
    </message>
    <message>
        <source>step %1: moved it to %2</source>
        <translation>第 %1 步：移到 %2</translation>
    </message>
    <message>
        <source>step %1: moved it</source>
        <translation>第 %1 步：移动</translation>
    </message>
    <message>
        <source>step %1: rewrote it</source>
        <translation>第 %1 步：改写</translation>
    </message>
    <message>
        <source>step %1: rewrote it as %2</source>
        <translation>第 %1 步：改写为 %2</translation>
    </message>
    <message>
        <source>As written in the query</source>
        <translation>与查询中所写的相同</translation>
    </message>
    <message>
        <source>Stems from the query as written</source>
        <translation>源自原始查询</translation>
    </message>
    <message>
        <source>Start: the plan as written</source>
        <translation>开始：原始计划</translation>
    </message>
    <message>
        <source>The final plan</source>
        <translation>最终计划</translation>
    </message>
    <message>
        <source>Planning failed</source>
        <translation>规划失败</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>%1 phases with no change</source>
        <translation>%1 个阶段无变化</translation>
    </message>
    <message>
        <source>Choose the cheapest: %1</source>
        <translation>选出代价最低者：%1</translation>
    </message>
    <message>
        <source>declined</source>
        <translation>已放弃</translation>
    </message>
    <message>
        <source>chosen</source>
        <translation>已选中</translation>
    </message>
    <message>
        <source>no plan</source>
        <translation>无计划</translation>
    </message>
    <message>
        <source>tied</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>costlier</source>
        <translation>代价更高</translation>
    </message>
    <message>
        <source>not Flink&apos;s</source>
        <translation>非 Flink 规则</translation>
    </message>
    <message>
        <source>not Flink&apos;s, %1</source>
        <translation>非 Flink 规则，%1</translation>
    </message>
    <message>
        <source>no difference found</source>
        <translation>未发现差异</translation>
    </message>
    <message>
        <source>the rows are not determined</source>
        <translation>结果行不确定</translation>
    </message>
    <message>
        <source>changes the rows</source>
        <translation>改变了结果行</translation>
    </message>
    <message>
        <source>not one of Flink&apos;s rules</source>
        <translation>不是 Flink 的规则</translation>
    </message>
    <message>
        <source>formerly %1</source>
        <translation>曾用名 %1</translation>
    </message>
    <message>
        <source>%1, no rows here</source>
        <translation>%1，此处没有数据</translation>
    </message>
    <message>
        <source>not read yet</source>
        <translation>尚未读取</translation>
    </message>
    <message>
        <source>view</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>in the trace</source>
        <translation>在跟踪中</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>%1 bytes</source>
        <translation>%1 字节</translation>
    </message>
    <message>
        <source>1 group of %1</source>
        <translation>1 组，%1 列</translation>
    </message>
    <message>
        <source>%1 groups</source>
        <translation>%1 组</translation>
    </message>
    <message>
        <source>In the run</source>
        <translation>运行情况</translation>
    </message>
    <message>
        <source>time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>spilled</source>
        <translation>溢写</translation>
    </message>
    <message>
        <source>exchanged</source>
        <translation>交换</translation>
    </message>
    <message>
        <source>Own cost</source>
        <translation>自身代价</translation>
    </message>
    <message>
        <source>Cost with its inputs</source>
        <translation>含输入的代价</translation>
    </message>
    <message>
        <source>earlier values</source>
        <translation>先前的值</translation>
    </message>
    <message>
        <source>value %1</source>
        <translation>第 %1 个值</translation>
    </message>
    <message>
        <source>Estimated rows</source>
        <translation>估计行数</translation>
    </message>
    <message>
        <source>Conditions</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>In Flink&apos;s notation</source>
        <translation>Flink 的记法</translation>
    </message>
    <message>
        <source>With this %1</source>
        <translation>当 %1 为</translation>
    </message>
    <message>
        <source>Only the plan before the step gives</source>
        <translation>只有该步骤之前的计划给出</translation>
    </message>
    <message>
        <source>Only the plan after the step gives</source>
        <translation>只有该步骤之后的计划给出</translation>
    </message>
    <message>
        <source>✗ The first wrong step is step %1: %2.</source>
        <translation>✗ 第一个出错的是第 %1 步：%2。</translation>
    </message>
    <message>
        <source>Nothing was compared.</source>
        <translation>没有做任何比较。</translation>
    </message>
    <message>
        <source>✓ No difference found in %1 comparisons.</source>
        <translation>✓ %1 次比较均未发现差异。</translation>
    </message>
    <message>
        <source>Go to step %1: %2</source>
        <translation>转到第 %1 步：%2</translation>
    </message>
    <message>
        <source>The result is not determined: %1. Steps are compared where they lie below that.</source>
        <translation>结果不确定：%1。位于其下方的步骤仍会比较。</translation>
    </message>
    <message>
        <source>Rules that took part</source>
        <translation>参与的规则</translation>
    </message>
    <message>
        <source>Flink&apos;s other rules</source>
        <translation>Flink 的其他规则</translation>
    </message>
    <message>
        <source>Rules that are not Flink&apos;s</source>
        <translation>非 Flink 规则</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Statistics of %1</source>
        <translation>%1 的统计信息</translation>
    </message>
    <message>
        <source>distinct values</source>
        <translation>不同值个数</translation>
    </message>
    <message>
        <source>NULLs</source>
        <translation>NULL 个数</translation>
    </message>
    <message>
        <source>average length</source>
        <translation>平均长度</translation>
    </message>
    <message>
        <source>greatest length</source>
        <translation>最大长度</translation>
    </message>
    <message>
        <source>least</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>greatest</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>It did fire: %1.</source>
        <translation>它触发了：%1。</translation>
    </message>
    <message>
        <source>Not in this mode or phase: %1.</source>
        <translation>不在此模式或阶段中：%1。</translation>
    </message>
    <message>
        <source>Disabled: %1.</source>
        <translation>已禁用：%1。</translation>
    </message>
    <message>
        <source>The pattern differs: %1.</source>
        <translation>模式不匹配：%1。</translation>
    </message>
    <message>
        <source>Declined: %1.</source>
        <translation>已放弃：%1。</translation>
    </message>
    <message>
        <source>It changed nothing: %1.</source>
        <translation>它没有改变任何内容：%1。</translation>
    </message>
    <message>
        <source>Not reached: %1.</source>
        <translation>未轮到它：%1。</translation>
    </message>
    <message>
        <source>Lost on cost: %1.</source>
        <translation>因代价落选：%1。</translation>
    </message>
    <message>
        <source>%1 #%2, in %3</source>
        <translation>%1 #%2，位于 %3</translation>
    </message>
    <message>
        <source>Open EXPLAIN Output</source>
        <translation>打开 EXPLAIN 输出</translation>
    </message>
    <message>
        <source>Cannot open %1: %2</source>
        <translation>无法打开 %1：%2</translation>
    </message>
    <message>
        <source>Flink &amp;home</source>
        <translation>Flink 主目录(&amp;H)</translation>
    </message>
    <message>
        <source>The folder that has lib/; empty for FLINK_HOME</source>
        <translation>含有 lib/ 的文件夹；留空则使用 FLINK_HOME</translation>
    </message>
    <message>
        <source>Cluster &amp;address</source>
        <translation>集群地址(&amp;A)</translation>
    </message>
    <message>
        <source>HOST:PORT; empty for an embedded Flink</source>
        <translation>主机:端口；留空则使用内嵌 Flink</translation>
    </message>
    <message>
        <source>&amp;Jars</source>
        <translation>&amp;Jar 包</translation>
    </message>
    <message>
        <source>Connectors and functions, separated by colons</source>
        <translation>连接器和函数，以冒号分隔</translation>
    </message>
    <message>
        <source>Flink Settings</source>
        <translation>Flink 设置</translation>
    </message>
    <message>
        <source>Flink&apos;s Stack Trace</source>
        <translation>Flink 的堆栈跟踪</translation>
    </message>
    <message>
        <source>Paste what Flink&apos;s EXPLAIN printed, or one of its plans.</source>
        <translation>粘贴 Flink 的 EXPLAIN 输出，或其中的一个计划。</translation>
    </message>
    <message>
        <source>EXPLAIN Output</source>
        <translation>EXPLAIN 输出</translation>
    </message>
    <message>
        <source>&amp;Open File…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Show</source>
        <translation>显示(&amp;S)</translation>
    </message>
    <message>
        <source>Compare with the Current &amp;Plan</source>
        <translation>与当前计划比较(&amp;P)</translation>
    </message>
    <message>
        <source>A debugger for SQL query plans.</source>
        <translation>SQL 查询计划调试器。</translation>
    </message>
    <message>
        <source>Go to step N; 0 is the plan as written.</source>
        <translation>转到第 N 步；0 表示原始计划。</translation>
    </message>
    <message>
        <source>Save a picture of the window, and quit. Needs no display.</source>
        <translation>保存窗口截图后退出。不需要显示器。</translation>
    </message>
    <message>
        <source>--step takes a whole number from 0, not &apos;%1&apos;</source>
        <translation>--step 需要从 0 起的整数，而不是“%1”</translation>
    </message>
    <message>
        <source>cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>With this candidate</source>
        <translation>采用此候选方案</translation>
    </message>
    <message>
        <source>Unchanged</source>
        <translation>未改变</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>The cost in %1 goes from %2 to %3.</source>
        <translation>%1 代价从 %2 变为 %3。</translation>
    </message>
    <message>
        <source>matched, #%1</source>
        <translation>匹配，#%1</translation>
    </message>
    <message>
        <source>replaced, #%1</source>
        <translation>被替换，#%1</translation>
    </message>
    <message>
        <source>new, #%1</source>
        <translation>新增，#%1</translation>
    </message>
    <message>
        <source>moved up, #%1</source>
        <translation>上移，#%1</translation>
    </message>
    <message>
        <source>differs</source>
        <translation>不同</translation>
    </message>
    <message>
        <source>≈ 1 row</source>
        <translation>≈ 1 行</translation>
    </message>
    <message>
        <source>≈ %1 rows</source>
        <translation>≈ %1 行</translation>
    </message>
    <message>
        <source>%1: the plan at this row</source>
        <translation>%1：此行处的计划</translation>
    </message>
    <message>
        <source>%1: the final plan</source>
        <translation>%1：最终计划</translation>
    </message>
    <message>
        <source>%1: where planning failed</source>
        <translation>%1：规划失败之处</translation>
    </message>
    <message>
        <source>filtered early</source>
        <translation>已提前过滤</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>匹配模式</translation>
    </message>
    <message>
        <source>Why it is safe</source>
        <translation>为何安全</translation>
    </message>
    <message>
        <source>When it declines</source>
        <translation>何时放弃</translation>
    </message>
    <message>
        <source>Example</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Variables that the search adds</source>
        <translation>搜索过程添加的变量</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Former names</source>
        <translation>曾用名</translation>
    </message>
    <message>
        <source>Class in Flink 1.20</source>
        <translation>Flink 1.20 中的类</translation>
    </message>
    <message>
        <source>Filtered early: rows that a join above would not have used were left out, so the count says nothing of the estimate.</source>
        <translation>已提前过滤：上方连接用不到的行已被略去，因此该行数不能用来评判估计值。</translation>
    </message>
    <message>
        <source>It is wrong on purpose, and off unless `planstep.rules.enabled` names it.</source>
        <translation>它是故意写错的规则，除非在 `planstep.rules.enabled` 中列出，否则不启用。</translation>
    </message>
    <message>
        <source>It is planstep&apos;s own, and off unless `planstep.rules.enabled` names it.</source>
        <translation>它是 planstep 自己的规则，除非在 `planstep.rules.enabled` 中列出，否则不启用。</translation>
    </message>
    <message>
        <source>It is planstep&apos;s own.</source>
        <translation>它是 planstep 自己的规则。</translation>
    </message>
    <message>
        <source>It runs in batch mode only.</source>
        <translation>它只在批模式下运行。</translation>
    </message>
    <message>
        <source>It runs in streaming mode only.</source>
        <translation>它只在流模式下运行。</translation>
    </message>
    <message>
        <source>Declined: %1</source>
        <translation>放弃：%1</translation>
    </message>
    <message>
        <source>The plan as written</source>
        <translation>原始计划</translation>
    </message>
    <message>
        <source>The query as a tree of operators, before any rule. Rows flow from the bottom up.</source>
        <translation>应用任何规则之前，以算子树表示的查询。行自下而上流动。</translation>
    </message>
    <message>
        <source>Select a node to see where its estimate and its cost come from.</source>
        <translation>选择一个节点，可查看其估计值和代价的来源。</translation>
    </message>
    <message>
        <source>The plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>The plan before</source>
        <translation>之前的计划</translation>
    </message>
    <message>
        <source>Rows flow from the bottom up. `$3` is a column&apos;s position among those that a node reads, from 0. A `-` marks a condition that the step removed, and a `+` one that it added.</source>
        <translation>行自下而上流动。`$3` 是某列在节点所读各列中的位置，从 0 起计。`-` 表示该步骤去掉的条件，`+` 表示它加入的条件。</translation>
    </message>
    <message>
        <source>The plan with this candidate</source>
        <translation>采用此候选方案的计划</translation>
    </message>
    <message>
        <source>The plan after</source>
        <translation>之后的计划</translation>
    </message>
    <message>
        <source>the plan takes %1 by %2 pixels, too many for a picture; export it as SVG or DOT</source>
        <translation>该计划需要 %1 × %2 像素，作为图片过大；请导出为 SVG 或 DOT</translation>
    </message>
    <message>
        <source>subquery: %1</source>
        <translation>子查询：%1</translation>
    </message>
    <message>
        <source>This is step %1 of %2, in the phase %3, as recorded by %4.</source>
        <translation>这是第 %1 步（共 %2 步），位于阶段 %3，由 %4 记录。</translation>
    </message>
    <message>
        <source>The query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>The rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>It is not one of Flink&apos;s rules.</source>
        <translation>它不是 Flink 的规则。</translation>
    </message>
    <message>
        <source>It was formerly called %1.</source>
        <translation>它曾名为 %1。</translation>
    </message>
    <message>
        <source>What the rule computed</source>
        <translation>规则算出的值</translation>
    </message>
    <message>
        <source>Stage %1: %2</source>
        <translation>环节 %1：%2</translation>
    </message>
    <message>
        <source>Equivalence groups</source>
        <translation>等价组</translation>
    </message>
    <message>
        <source>From the left input: %1</source>
        <translation>来自左输入：%1</translation>
    </message>
    <message>
        <source>From the right input: %1</source>
        <translation>来自右输入：%1</translation>
    </message>
    <message>
        <source>Kept: %1</source>
        <translation>保留：%1</translation>
    </message>
    <message>
        <source>Added: %1</source>
        <translation>新增：%1</translation>
    </message>
    <message>
        <source>Dropped: %1</source>
        <translation>去掉：%1</translation>
    </message>
    <message>
        <source>The candidates</source>
        <translation>候选方案</translation>
    </message>
    <message>
        <source>Each cost includes that of the candidate&apos;s inputs.</source>
        <translation>各项代价均包含该候选方案的输入的代价。</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>候选方案</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>declined: %1</source>
        <translation>放弃：%1</translation>
    </message>
    <message>
        <source>planstep holds its rows.</source>
        <translation>其数据行由 planstep 保存。</translation>
    </message>
    <message>
        <source>From the connector %1, whose rows planstep does not reach.</source>
        <translation>来自连接器 %1，planstep 无法访问其数据行。</translation>
    </message>
    <message>
        <source>From the SQLite database %1</source>
        <translation>来自 SQLite 数据库 %1</translation>
    </message>
    <message>
        <source>From the %1 file %2</source>
        <translation>来自 %1 文件 %2</translation>
    </message>
    <message>
        <source>A view: %1</source>
        <translation>视图：%1</translation>
    </message>
    <message>
        <source>Data files, SQL scripts, a workspace, a lesson or a saved trace. With none, the walkthrough opens.</source>
        <translation>数据文件、SQL 脚本、工作区、课程或已保存的跟踪。不指定时打开入门示例。</translation>
    </message>
    <message>
        <source>The final plans read alike, but a setting was ignored</source>
        <translation>最终计划看起来一致，但有一项设置被忽略了</translation>
    </message>
    <message>
        <source>Run on Flink</source>
        <translation>在 Flink 上运行</translation>
    </message>
    <message>
        <source>This statement runs on %1, and writes to:

%2

planstep cannot undo that.</source>
        <translation>这条语句将在 %1 上运行，并写入：

%2

planstep 无法撤销此操作。</translation>
    </message>
    <message>
        <source>&amp;Write</source>
        <translation>写入(&amp;W)</translation>
    </message>
    <message>
        <source>--screenshot takes the name of a picture, such as window.png, not &apos;%1&apos;</source>
        <translation>--screenshot 需要图片的文件名，例如 window.png，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>planstep cannot write this as a .%1 file. End the name in one of these: %2</source>
        <translation>planstep 无法将其写成 .%1 文件。请使用以下后缀之一：%2</translation>
    </message>
    <message>
        <source>%1 exists already. Replace it?</source>
        <translation>%1 已存在。要替换它吗？</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>changes rows, but not those of the final plan</source>
        <translation>改变了行，但不影响最终计划的行</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>及另外 %1 个</translation>
    </message>
    <message>
        <source>%1 tables</source>
        <translation>%1 张表</translation>
    </message>
    <message>
        <source>The statistics that were set</source>
        <translation>所设置的统计信息</translation>
    </message>
    <message>
        <source>planned without statistics</source>
        <translation>规划时没有统计信息</translation>
    </message>
    <message>
        <source>a table of %1 ▸</source>
        <translation>%1 行的表格 ▸</translation>
    </message>
    <message>
        <source>in any form</source>
        <translation>任意形式</translation>
    </message>
    <message>
        <source>as %1</source>
        <translation>要求 %1</translation>
    </message>
    <message>
        <source>%1, by %2.</source>
        <translation>%1，由 %2 生成。</translation>
    </message>
    <message>
        <source>Step %1 of %2, %3: %4</source>
        <translation>第 %1 步（共 %2 步），%3：%4</translation>
    </message>
    <message>
        <source>Step %1 of %2, in the phase %3</source>
        <translation>第 %1 步（共 %2 步），阶段 %3</translation>
    </message>
    <message>
        <source>The printer did not take the pages.</source>
        <translation>打印机未接受这些页面。</translation>
    </message>
    <message>
        <source>The window will change once its present work is done.</source>
        <translation>窗口将在当前工作完成后更改。</translation>
    </message>
    <message>
        <source>Debug</source>
        <translation>调试</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>&amp;Rules in the jars</source>
        <translation>jar 中的规则(&amp;R)</translation>
    </message>
    <message>
        <source>CLASS or CLASS@PHASE, separated by commas</source>
        <translation>CLASS 或 CLASS@PHASE，以逗号分隔</translation>
    </message>
    <message>
        <source>&amp;Sources</source>
        <translation>源代码(&amp;S)</translation>
    </message>
    <message>
        <source>Folders and sources jars, separated by colons</source>
        <translation>文件夹和源代码 jar，以冒号分隔</translation>
    </message>
    <message>
        <source>It is yours, from `%1`.</source>
        <translation>这是你的规则，来自 `%1`。</translation>
    </message>
    <message>
        <source>Write a rule</source>
        <translation>编写规则</translation>
    </message>
    <message>
        <source>its state grows for ever</source>
        <translation>它的状态会无限增长</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 条</translation>
    </message>
    <message>
        <source>breakpoint</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>, 1 late row dropped</source>
        <translation>，丢弃了 1 个迟到的行</translation>
    </message>
    <message>
        <source>, %1 late rows dropped</source>
        <translation>，丢弃了 %1 个迟到的行</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Event %1 of %2, step %3</source>
        <translation>事件 %1/%2，步骤 %3</translation>
    </message>
    <message>
        <source>The record ends here. The run went on, and Results has its rows.</source>
        <translation>记录到此为止。运行仍继续完成，其结果行在“结果”中。</translation>
    </message>
    <message>
        <source>%1, at the time %2</source>
        <translation>%1，时间为 %2</translation>
    </message>
    <message>
        <source>event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>The events behind the row</source>
        <translation>该行背后的事件</translation>
    </message>
    <message>
        <source>%1 (%2 of %3 shown)</source>
        <translation>%1（显示 %3 行中的 %2 行）</translation>
    </message>
</context>
<context>
    <name>planstep::ui::ValueDialog</name>
    <message>
        <source>%1 in row %2</source>
        <translation>%1，第 %2 行</translation>
    </message>
    <message>
        <source>NULL</source>
        <translation>NULL</translation>
    </message>
    <message>
        <source>Empty text</source>
        <translation>空文本</translation>
    </message>
    <message>
        <source>%1 of length %2</source>
        <translation>%1，长度 %2</translation>
    </message>
    <message>
        <source>It is shown in %1 parts. Part:</source>
        <translation>分 %1 部分显示。当前部分：</translation>
    </message>
    <message>
        <source>Copy &amp;All</source>
        <translation>全部复制(&amp;A)</translation>
    </message>
</context>
<context>
    <name>planstep::ui::VerifyView</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Copy the script</source>
        <translation>复制脚本</translation>
    </message>
    <message>
        <source>The script makes these tables, and then states the query</source>
        <translation>该脚本先创建这些表，再给出查询</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现的问题</translation>
    </message>
    <message>
        <source>A script that reproduces it</source>
        <translation>可重现问题的脚本</translation>
    </message>
    <message>
        <source>Running the plan before and after each step…</source>
        <translation>正在运行每一步前后的计划…</translation>
    </message>
</context>
<context>
    <name>planstep::ui::WhatIfPanel</name>
    <message>
        <source>What if?</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Find a rule, option or statistic</source>
        <translation>查找规则、选项或统计信息</translation>
    </message>
    <message>
        <source>empty: as it was</source>
        <translation>留空：恢复原值</translation>
    </message>
    <message>
        <source>Rules, options and statistics</source>
        <translation>规则、选项和统计信息</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Nothing has that in its name.</source>
        <translation>没有名称中含有该内容的项。</translation>
    </message>
</context>
<context>
    <name>planstep::ui::WhyNotView</name>
    <message>
        <source>Type part of a rule&apos;s name</source>
        <translation>输入规则名称的一部分</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Why not?</source>
        <translation>为何未触发？</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Add this statement to the script, and plan again</source>
        <translation>将此语句加入脚本并重新规划</translation>
    </message>
</context>
</TS>
