<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>a whole number from {} to {}</source>
        <translation>{} 到 {} 之间的整数</translation>
    </message>
</context>
<context>
    <name>BuiltIn</name>
    <message>
        <source>Five workers queue on ZooKeeper</source>
        <translation>五个客户端在 ZooKeeper 上排队</translation>
    </message>
    <message>
        <source>Ordered against unordered</source>
        <translation>有序锁对比无序锁</translation>
    </message>
</context>
<context>
    <name>CodePainter</name>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>read %1</source>
        <translation>读到 %1</translation>
    </message>
</context>
<context>
    <name>CompareCharts</name>
    <message>
        <source>Grant rank, by arrival rank</source>
        <translation>获锁次序（横轴为到达次序）</translation>
    </message>
    <message>
        <source>Grants, by worker</source>
        <translation>各客户端获锁次数</translation>
    </message>
    <message>
        <source>Wait in ms, by percentile</source>
        <translation>等待时间分位数（毫秒）</translation>
    </message>
    <message>
        <source>%1, in %</source>
        <translation>%1（%）</translation>
    </message>
    <message>
        <source>%1, in ms</source>
        <translation>%1（毫秒）</translation>
    </message>
</context>
<context>
    <name>CompareSheet</name>
    <message>
        <source>by %1</source>
        <translation>按 %1</translation>
    </message>
    <message>
        <source>at %1 = %2</source>
        <translation>当 %1 = %2</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>在 %1</translation>
    </message>
</context>
<context>
    <name>CompareSlides</name>
    <message>
        <source>Who holds the lock</source>
        <translation>谁持有锁</translation>
    </message>
    <message>
        <source>On the server</source>
        <translation>服务器上的情形</translation>
    </message>
    <message>
        <source>The figures</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>The figures, by %1</source>
        <translation>数据，按 %1</translation>
    </message>
</context>
<context>
    <name>ComparedRuns</name>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>median, lowest and highest of %1 rounds; timelines and ranks are of the first</source>
        <translation>%1 轮的中位数、最低值和最高值；时间线与次序取自第一轮</translation>
    </message>
</context>
<context>
    <name>Consent</name>
    <message>
        <source>%1 is a script, and would run on your own %2 at %3. Allow that only if you trust it.</source>
        <translation>%1 是脚本，将在你自己的 %2（%3）上运行。只有信任它时才允许。</translation>
    </message>
    <message>
        <source>Allow it</source>
        <translation>允许</translation>
    </message>
</context>
<context>
    <name>Counters</name>
    <message>
        <source>sold</source>
        <translation>已售</translation>
    </message>
    <message>
        <source>had</source>
        <translation>原有</translation>
    </message>
    <message>
        <source>left</source>
        <translation>剩余</translation>
    </message>
    <message>
        <source>commands a sale</source>
        <translation>每笔销售命令数</translation>
    </message>
    <message>
        <source>seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>overtook</source>
        <translation>插队比例</translation>
    </message>
    <message>
        <source>wake-ups a release</source>
        <translation>每次释放唤醒数</translation>
    </message>
    <message>
        <source>served</source>
        <translation>已服务</translation>
    </message>
    <message>
        <source>gave up</source>
        <translation>已放弃</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
</context>
<context>
    <name>Document</name>
    <message>
        <source>Process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>Worker %1</source>
        <translation>客户端 %1</translation>
    </message>
</context>
<context>
    <name>EntryCard</name>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>已断网</translation>
    </message>
    <message>
        <source>lasts as long as its connection</source>
        <translation>随连接存续</translation>
    </message>
    <message>
        <source>never expires</source>
        <translation>永不过期</translation>
    </message>
    <message>
        <source>session %1 s</source>
        <translation>会话 %1 秒</translation>
    </message>
    <message>
        <source>TTL %1 s</source>
        <translation>TTL %1 秒</translation>
    </message>
    <message>
        <source>deadline in %1 s</source>
        <translation>%1 秒后到期</translation>
    </message>
    <message>
        <source>row lock</source>
        <translation>行锁</translation>
    </message>
    <message>
        <source>named lock</source>
        <translation>命名锁</translation>
    </message>
    <message>
        <source>key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>ephemeral</source>
        <translation>临时</translation>
    </message>
    <message>
        <source>persistent</source>
        <translation>持久</translation>
    </message>
    <message>
        <source>made outside the lab</source>
        <translation>由实验之外创建</translation>
    </message>
    <message>
        <source>its worker is dead</source>
        <translation>它的客户端已崩溃</translation>
    </message>
    <message>
        <source>its worker is paused</source>
        <translation>它的客户端已暂停</translation>
    </message>
    <message>
        <source>its worker is cut off</source>
        <translation>它的客户端已断网</translation>
    </message>
    <message>
        <source>left behind</source>
        <translation>遗留下来的</translation>
    </message>
    <message>
        <source>left by an earlier session</source>
        <translation>由先前的会话遗留</translation>
    </message>
    <message>
        <source>holds the lock, with token %1</source>
        <translation>持有锁，令牌为 %1</translation>
    </message>
    <message>
        <source>holds the lock</source>
        <translation>持有锁</translation>
    </message>
    <message>
        <source>being released</source>
        <translation>正在释放</translation>
    </message>
    <message>
        <source>watches %1</source>
        <translation>监听 %1</translation>
    </message>
    <message>
        <source>looks for the one ahead</source>
        <translation>正在查找前一个节点</translation>
    </message>
    <message>
        <source>expired at %1</source>
        <translation>于 %1 过期</translation>
    </message>
    <message>
        <source>lost at %1</source>
        <translation>于 %1 丢失</translation>
    </message>
    <message>
        <source>deleted at %1</source>
        <translation>于 %1 删除</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>forgot</source>
        <translation>已遗忘</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>no TTL</source>
        <translation>无 TTL</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>存于 %1</translation>
    </message>
    <message>
        <source>its own worker waits on it</source>
        <translation>它自己的客户端在等它</translation>
    </message>
    <message>
        <source>first, but not yet told</source>
        <translation>排在第一，但尚不知情</translation>
    </message>
    <message>
        <source>gone by %1</source>
        <translation>%1 时已不在</translation>
    </message>
    <message>
        <source>gone</source>
        <translation>已不在</translation>
    </message>
    <message>
        <source>reader</source>
        <translation>读者</translation>
    </message>
    <message>
        <source>writer</source>
        <translation>写者</translation>
    </message>
    <message>
        <source>permit</source>
        <translation>许可</translation>
    </message>
    <message>
        <source>abandoned, with no release</source>
        <translation>已丢弃，未释放</translation>
    </message>
    <message>
        <source>holds a permit</source>
        <translation>持有许可</translation>
    </message>
    <message>
        <source>holds the lock, to read</source>
        <translation>持有锁，用于读取</translation>
    </message>
    <message>
        <source>its worker waits</source>
        <translation>其客户端在等待</translation>
    </message>
</context>
<context>
    <name>Error</name>
    <message>
        <source>{}: a Jepsen history may be at most 1 GiB.</source>
        <translation>{}：Jepsen 历史文件最大为 1 GiB。</translation>
    </message>
    <message>
        <source>{}: cannot read this file: {}.</source>
        <translation>{}：无法读取此文件：{}。</translation>
    </message>
    <message>
        <source>process {} invokes an operation before its last was answered</source>
        <translation>进程 {} 在上一个操作得到应答之前又发起了操作</translation>
    </message>
    <message>
        <source>process {} has invoked no {} for this to answer</source>
        <translation>进程 {} 没有发起过与此应答对应的 {}</translation>
    </message>
    <message>
        <source>expected a list of {} to {} items.</source>
        <translation>应为含 {} 到 {} 项的列表。</translation>
    </message>
    <message>
        <source>expected {}, found {}.</source>
        <translation>应为 {}，实际为 {}。</translation>
    </message>
    <message>
        <source>cannot read this file: {}</source>
        <translation>无法读取此文件：{}</translation>
    </message>
    <message>
        <source>keeps no lock on a server</source>
        <translation>不在服务器上保存锁</translation>
    </message>
    <message>
        <source>has no lock with an expiry</source>
        <translation>没有可过期的锁</translation>
    </message>
    <message>
        <source>keeps its lock on no Redis with a replica</source>
        <translation>的锁不在带从节点的 Redis 上</translation>
    </message>
    <message>
        <source>sends nothing at this step</source>
        <translation>在这一步不发送任何请求</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>a whole number from {} to {}</source>
        <translation>{} 到 {} 之间的整数</translation>
    </message>
    <message>
        <source>a whole number from {} to {}, or &quot;{}&quot;</source>
        <translation>{} 到 {} 之间的整数，或 &quot;{}&quot;</translation>
    </message>
    <message>
        <source>a time from {} to {} with its unit (us, ms, s or min), such as &quot;2s&quot;</source>
        <translation>{} 到 {} 之间带单位（us、ms、s 或 min）的时间，例如 &quot;2s&quot;</translation>
    </message>
    <message>
        <source>a time with its unit, such as &quot;20ms&quot; or &quot;-1min&quot;</source>
        <translation>带单位的时间，例如 &quot;20ms&quot; 或 &quot;-1min&quot;</translation>
    </message>
    <message>
        <source>{}, or a rising range such as &quot;5ms..20ms&quot;</source>
        <translation>{}，或递增的范围，例如 &quot;5ms..20ms&quot;</translation>
    </message>
    <message>
        <source>a list of {}</source>
        <translation>由 {} 组成的列表</translation>
    </message>
    <message>
        <source>{}: a scenario or lesson file may be at most 1 MiB.</source>
        <translation>{}：场景或课程文件最大为 1 MiB。</translation>
    </message>
    <message>
        <source>{}:{}: a line may be at most {} bytes.</source>
        <translation>{}:{}：每行最多 {} 字节。</translation>
    </message>
    <message>
        <source>{}:{}: {} is not valid TOML. {}. The file must be UTF-8, with names and times in straight quotes, as in ttl = &quot;2s&quot;.</source>
        <translation>{}:{}：{} 不是有效的 TOML。{}。文件须为 UTF-8 编码，名称和时间要放在半角引号里，如 ttl = &quot;2s&quot;。</translation>
    </message>
    <message>
        <source>{} or {}</source>
        <translation>{} 或 {}</translation>
    </message>
    <message>
        <source> Did you mean &quot;{}&quot;?</source>
        <translation> 你是想写 &quot;{}&quot; 吗？</translation>
    </message>
    <message>
        <source>{} workers need about {} open files, but the limit is {}. Raise it (ulimit -Hn), or use fewer workers.</source>
        <translation>{} 个客户端大约需要打开 {} 个文件，但上限是 {}。请提高上限（ulimit -Hn），或减少客户端。</translation>
    </message>
    <message>
        <source>Worker process {} ended unexpectedly ({}).</source>
        <translation>客户端进程 {} 意外退出（{}）。</translation>
    </message>
    <message>
        <source>the file ends before the closing {}</source>
        <translation>文件在 {} 闭合之前就结束了</translation>
    </message>
    <message>
        <source>expected a value, but the file ends</source>
        <translation>此处应有一个值，但文件已结束</translation>
    </message>
    <message>
        <source>expected a character after \</source>
        <translation>\ 之后应有一个字符</translation>
    </message>
    <message>
        <source>{} is not EDN</source>
        <translation>{} 不是 EDN</translation>
    </message>
    <message>
        <source>this map has a key with no value</source>
        <translation>这个映射有一个键没有值</translation>
    </message>
    <message>
        <source>this string is never closed</source>
        <translation>这个字符串没有闭合</translation>
    </message>
    <message>
        <source>this string has an unknown escape</source>
        <translation>这个字符串含有未知的转义</translation>
    </message>
    <message>
        <source>expected a value, found {}</source>
        <translation>应为一个值，实际为 {}</translation>
    </message>
    <message>
        <source>expected EDN text, found a control character</source>
        <translation>应为 EDN 文本，实际为控制字符</translation>
    </message>
    <message>
        <source>values may nest at most {} deep</source>
        <translation>值最多嵌套 {} 层</translation>
    </message>
    <message>
        <source>this map has {} twice</source>
        <translation>这个映射中 {} 出现了两次</translation>
    </message>
    <message>
        <source>{} with a whole number of 64 bits</source>
        <translation>值为 64 位整数的 {}</translation>
    </message>
    <message>
        <source>expected {}, found {}</source>
        <translation>应为 {}，实际为 {}</translation>
    </message>
    <message>
        <source>expected a Jepsen history, but the file holds nothing</source>
        <translation>应为 Jepsen 历史，但文件是空的</translation>
    </message>
    <message>
        <source>expected nothing after the history&apos;s end</source>
        <translation>历史结束之后不应再有内容</translation>
    </message>
    <message>
        <source>expected a key of the report, a comparison and a value, such as &quot;oversold &gt; 0&quot;, found {}.</source>
        <translation>应为报告中的键、比较符和值，例如 &quot;oversold &gt; 0&quot;，实际为 {}。</translation>
    </message>
    <message>
        <source>the report has no {}.</source>
        <translation>报告中没有 {}。</translation>
    </message>
    <message>
        <source>{} cannot be compared in this way.</source>
        <translation>{} 不能这样比较。</translation>
    </message>
    <message>
        <source>unknown key. Expected {}.</source>
        <translation>未知的键。应为 {}。</translation>
    </message>
    <message>
        <source>expected text in quotes.</source>
        <translation>应为放在引号里的文本。</translation>
    </message>
    <message>
        <source>a slide has room for {} letters here, or half as many Chinese characters, and this takes {}.</source>
        <translation>幻灯片此处只能容纳 {} 个字母（汉字减半），而这段文字占 {} 个。</translation>
    </message>
    <message>
        <source>expected true or false.</source>
        <translation>应为 true 或 false。</translation>
    </message>
    <message>
        <source>a lesson&apos;s run must end. Give a number, or a time_limit.</source>
        <translation>课程中的运行必须能结束。请给出次数，或设置 time_limit。</translation>
    </message>
    <message>
        <source>expected tables headed [[{}]], with double brackets.</source>
        <translation>应为以 [[{}]] 开头的表，注意是双层方括号。</translation>
    </message>
    <message>
        <source>the fixes come last, after at least one other scenario.</source>
        <translation>修复方案须排在最后，前面至少有一个其他场景。</translation>
    </message>
    <message>
        <source>is missing.</source>
        <translation>缺少此项。</translation>
    </message>
    <message>
        <source>expected the number of a choice, from 1 to {}.</source>
        <translation>应为某个选项的编号，从 1 到 {}。</translation>
    </message>
    <message>
        <source>The lock&apos;s queue was deleted from ZooKeeper during the run. Run it again.</source>
        <translation>运行期间，锁的队列从 ZooKeeper 中被删除了。请重新运行。</translation>
    </message>
    <message>
        <source>this file is empty, so it is not a LockLab recording</source>
        <translation>此文件是空的，不是 LockLab 录像</translation>
    </message>
    <message>
        <source>this file is not a LockLab recording</source>
        <translation>此文件不是 LockLab 录像</translation>
    </message>
    <message>
        <source>its version is 0</source>
        <translation>其版本号为 0</translation>
    </message>
    <message>
        <source>this recording is of format version {}, and this LockLab reads up to version {}. Open it with a newer LockLab</source>
        <translation>此录像的格式版本为 {}，而当前 LockLab 最高支持版本 {}。请用更新的 LockLab 打开</translation>
    </message>
    <message>
        <source>it goes on after its end</source>
        <translation>结尾之后还有内容</translation>
    </message>
    <message>
        <source>this recording is damaged: {}</source>
        <translation>此录像已损坏：{}</translation>
    </message>
    <message>
        <source>the scenario is too large</source>
        <translation>场景过大</translation>
    </message>
    <message>
        <source>{}: cannot write this recording: {}.</source>
        <translation>{}：无法写入此录像：{}。</translation>
    </message>
    <message>
        <source>{} of {} workers could not connect. Each has two or more connections: use fewer workers, or raise the server&apos;s limit (maxClientCnxns in ZooKeeper, maxclients in Redis, max_connections in MySQL).</source>
        <translation>有 {} 个客户端（共 {} 个）无法连接。每个客户端至少有两条连接：请减少客户端，或提高服务器的上限（ZooKeeper 的 maxClientCnxns、Redis 的 maxclients、MySQL 的 max_connections）。</translation>
    </message>
    <message>
        <source>The chroot in the ZooKeeper address does not exist. Create it first.</source>
        <translation>ZooKeeper 地址中的 chroot 不存在，请先创建。</translation>
    </message>
    <message>
        <source>expected {}, which holds the lock, found &quot;{}&quot;.</source>
        <translation>应为保存锁的 {}，实际为 &quot;{}&quot;。</translation>
    </message>
    <message>
        <source>expected {}, which this run uses, found &quot;{}&quot;.</source>
        <translation>应为本次运行用到的 {}，实际为 &quot;{}&quot;。</translation>
    </message>
    <message>
        <source>expected a step of the recipe &quot;{}&quot; ({}), found &quot;{}&quot;.</source>
        <translation>应为方案 &quot;{}&quot; 的某个步骤（{}），实际为 &quot;{}&quot;。</translation>
    </message>
    <message>
        <source>expected a number: the recipe &quot;{}&quot; has no lock, so no holder.</source>
        <translation>应为编号：方案 &quot;{}&quot; 没有锁，也就没有持锁者。</translation>
    </message>
    <message>
        <source>{} cannot apply: the recipe &quot;{}&quot; {}.</source>
        <translation>{} 不适用：方案 &quot;{}&quot; {}。</translation>
    </message>
    <message>
        <source>expected false: the grants of &quot;{}&quot; carry no number to fence with.</source>
        <translation>应为 false：&quot;{}&quot; 授锁时不带可用作防护令牌的编号。</translation>
    </message>
    <message>
        <source>expected {}, where the recipe &quot;{}&quot; does its work.</source>
        <translation>应为 {}，方案 &quot;{}&quot; 只在那里工作。</translation>
    </message>
    <message>
        <source>{} reported an error: {}</source>
        <translation>{} 报告了错误：{}</translation>
    </message>
    <message>
        <source>The stock has gone from {}: the server was restarted or cleared during the run. Run it again.</source>
        <translation>库存从 {} 中消失了：服务器在运行期间被重启或清空。请重新运行。</translation>
    </message>
    <message>
        <source>unknown key.</source>
        <translation>未知的键。</translation>
    </message>
    <message>
        <source>expected a worker from 1 to {} (workers.count), found {}.</source>
        <translation>应为 1 到 {}（workers.count）之间的客户端，实际为 {}。</translation>
    </message>
    <message>
        <source>is missing, and {} needs it.</source>
        <translation>缺少此项，而 {} 需要它。</translation>
    </message>
    <message>
        <source>applies only to {}.</source>
        <translation>只适用于 {}。</translation>
    </message>
    <message>
        <source>is missing. Say what happens, as in do = &quot;kill&quot;.</source>
        <translation>缺少此项。请说明发生什么，如 do = &quot;kill&quot;。</translation>
    </message>
    <message>
        <source>expected exactly one of at = TIME, before = STEP and after = STEP.</source>
        <translation>at = 时间、before = 步骤、after = 步骤，三者应恰好给出一个。</translation>
    </message>
    <message>
        <source>counts steps, so it needs before or after.</source>
        <translation>用于数步骤，需要配合 before 或 after。</translation>
    </message>
    <message>
        <source>a loss needs before = STEP, to name the call.</source>
        <translation>丢失类故障需要用 before = 步骤 指明是哪次调用。</translation>
    </message>
    <message>
        <source>resume needs at = TIME and a worker&apos;s number.</source>
        <translation>resume 需要 at = 时间 和客户端编号。</translation>
    </message>
    <message>
        <source>kill-process needs workers.processes above 0, or it would kill the lab itself.</source>
        <translation>kill-process 要求 workers.processes 大于 0，否则会杀死实验程序本身。</translation>
    </message>
    <message>
        <source>does not apply: this fault hits all workers.</source>
        <translation>不适用：此故障作用于所有客户端。</translation>
    </message>
    <message>
        <source>expected a number: &quot;holder&quot; works only with at = TIME.</source>
        <translation>应为编号：&quot;holder&quot; 只能与 at = 时间 一起使用。</translation>
    </message>
    <message>
        <source>is missing. Name one, as in recipe = &quot;redis-token&quot;.</source>
        <translation>缺少此项。请指定一个，如 recipe = &quot;redis-token&quot;。</translation>
    </message>
    <message>
        <source>stands instead of workers.requests. Keep one.</source>
        <translation>与 workers.requests 互相替代，只能保留一个。</translation>
    </message>
    <message>
        <source>this worker already has a [[worker]] table.</source>
        <translation>这个客户端已经有一个 [[worker]] 表。</translation>
    </message>
    <message>
        <source>expected one value, found a list or table.</source>
        <translation>应为单个值，实际为列表或表。</translation>
    </message>
    <message>
        <source> Settings for all workers go under [workers].</source>
        <translation>所有客户端共用的设置应写在 [workers] 下。</translation>
    </message>
    <message>
        <source>expected a table headed [{}].</source>
        <translation>应为以 [{}] 开头的表。</translation>
    </message>
    <message>
        <source>unknown table: expected {}.</source>
        <translation>未知的表：应为 {}。</translation>
    </message>
    <message>
        <source>The fault {} has nothing to hit in this scenario of {}.</source>
        <translation>故障 {} 在这个 {} 场景中没有可作用的对象。</translation>
    </message>
    <message>
        <source>--sweep: expected a numeric setting and its values, such as workers.count=2,5,10, found {}.</source>
        <translation>--sweep：应为一个数值设置及其取值，例如 workers.count=2,5,10，实际为 {}。</translation>
    </message>
    <message>
        <source>--sweep: expected at most {} values, all different.</source>
        <translation>--sweep：最多 {} 个取值，且互不相同。</translation>
    </message>
    <message>
        <source>--recipes: expected two or more different recipes, such as zk-unordered,zk-ordered.</source>
        <translation>--recipes：应为两个或更多不同的方案，例如 zk-unordered,zk-ordered。</translation>
    </message>
    <message>
        <source>--steps: expected a .pdf file, which gets a page for each step.</source>
        <translation>--steps：应为 .pdf 文件，每一步生成一页。</translation>
    </message>
    <message>
        <source>The interval must end after it begins.</source>
        <translation>区间的终点必须晚于起点。</translation>
    </message>
    <message>
        <source>The interval begins at {}, but the run ends at {}.</source>
        <translation>区间从 {} 开始，但运行在 {} 就结束了。</translation>
    </message>
    <message>
        <source>Could not write {}: {}.</source>
        <translation>无法写入 {}：{}。</translation>
    </message>
    <message>
        <source>{}: there is already a lesson named {}. Rename this file.</source>
        <translation>{}：已有名为 {} 的课程，请给此文件改名。</translation>
    </message>
    <message>
        <source>The recording has more than {} events, the most that can be shown or exported. `locklab check` reads any number.</source>
        <translation>录像中的事件超过 {} 个，超出了可显示或导出的上限。`locklab check` 不限数量。</translation>
    </message>
    <message>
        <source>a live run has at most {} workers. The simulator has up to {}.</source>
        <translation>实机运行最多 {} 个客户端。模拟器最多可达 {} 个。</translation>
    </message>
    <message>
        <source>{}: this address asks for TLS, which LockLab does not speak. Use a plain port, or a tunnel such as ssh -L.</source>
        <translation>{}：此地址要求 TLS，而 LockLab 不支持。请使用明文端口，或 ssh -L 之类的隧道。</translation>
    </message>
    <message>
        <source>{}: expected {}.</source>
        <translation>{}：应为 {}。</translation>
    </message>
    <message>
        <source> In a password, write @ / ? # % as %40 %2F %3F %23 %25.</source>
        <translation>密码中的 @ / ? # % 请写作 %40 %2F %3F %23 %25。</translation>
    </message>
    <message>
        <source>Could not make a folder in {}. Set TMPDIR to a writable one with room in it.</source>
        <translation>无法在 {} 中创建文件夹。请把 TMPDIR 设为可写且有剩余空间的目录。</translation>
    </message>
    <message>
        <source>it did not create its files</source>
        <translation>它没有创建数据文件</translation>
    </message>
    <message>
        <source>it did not become a replica</source>
        <translation>它没有成为从节点</translation>
    </message>
    <message>
        <source>no answer in {}</source>
        <translation>{} 内没有应答</translation>
    </message>
    <message>
        <source>The private {} server did not start ({}). Check its installation, or name a running server with --{}.{}{}</source>
        <translation>私有 {} 服务器未能启动（{}）。请检查其安装，或用 --{} 指定一台正在运行的服务器。{}{}</translation>
    </message>
    <message>
        <source> Its log ends:
</source>
        <translation>其日志末尾：
</translation>
    </message>
    <message>
        <source>{} is not installed: {} was not found. Install it (sudo apt install {}), or name a running server with --{} or under Servers. The simulator needs no server: choose Simulated in the window, or pass --engine sim.</source>
        <translation>{} 未安装：找不到 {}。请安装（sudo apt install {}），或用 --{}、在“服务器”中指定一台正在运行的服务器。模拟器不需要服务器：在窗口中选择“模拟”，或加上 --engine sim。</translation>
    </message>
    <message>
        <source>The host of {} at {} was not found{}. Check its name.</source>
        <translation>找不到 {}（{}）所在的主机{}。请检查主机名。</translation>
    </message>
    <message>
        <source>{} at {} does not answer{}. Check that it is running, that the address is right and that the port is not for TLS. Or leave the address out, to use a private server.</source>
        <translation>{}（{}）没有应答{}。请确认它正在运行、地址正确，且该端口不是 TLS 端口。也可以不指定地址，改用私有服务器。</translation>
    </message>
    <message>
        <source>{} needs a private server, and would not touch yours. Run it without your own {}.</source>
        <translation>{} 需要私有服务器，不会动你的服务器。运行时请不要使用你自己的 {}。</translation>
    </message>
    <message>
        <source>The private {} server has stopped answering{}. Run again to start a new one.</source>
        <translation>私有 {} 服务器不再应答{}。重新运行会启动一台新的。</translation>
    </message>
    <message>
        <source>the name server is silent</source>
        <translation>域名服务器没有应答</translation>
    </message>
    <message>
        <source>{} refused access. Check the user, the password and what that user may do. It said: {}</source>
        <translation>{} 拒绝访问。请检查用户名、密码和该用户的权限。服务器的答复：{}</translation>
    </message>
    <message>
        <source> The disk of {} is nearly full. Set TMPDIR to one with room.</source>
        <translation> {} 所在的磁盘快满了。请把 TMPDIR 设为有空间的文件夹。</translation>
    </message>
    <message>
        <source>This Redis is part of a Redis Cluster, which spreads a lock&apos;s keys over its nodes. LockLab needs a single Redis: name one with cluster-enabled no, or leave the address out to use a private server.</source>
        <translation>这个 Redis 属于 Redis Cluster，它会把一把锁的各个键分散到不同节点。LockLab 需要单个 Redis：请指定一个 cluster-enabled no 的服务器，或者不填地址，使用私有服务器。</translation>
    </message>
    <message>
        <source>{} with a number or {}</source>
        <translation>{}，其值为数字或 {}</translation>
    </message>
    <message>
        <source>{} with {} or {}, as in a mutex history</source>
        <translation>{}，其值为 {} 或 {}，如同互斥锁的历史</translation>
    </message>
    <message>
        <source>{} with {}, {}, {} or {}</source>
        <translation>{}，其值为 {}、{}、{} 或 {}</translation>
    </message>
    <message>
        <source>this object has {} twice</source>
        <translation>这个对象里 {} 出现了两次</translation>
    </message>
    <message>
        <source>this is not valid JSON: {}</source>
        <translation>这不是有效的 JSON：{}</translation>
    </message>
    <message>
        <source>an object such as {}</source>
        <comment>{&quot;type&quot;: &quot;invoke&quot;, &quot;f&quot;: &quot;acquire&quot;, &quot;process&quot;: 0}</comment>
        <translation>一个对象，例如 {}</translation>
    </message>
    <message>
        <source>Redis does not let this user SUBSCRIBE, which the waiters of {} need. Add &amp;locklab:* +@pubsub to its ACL, or choose another recipe.</source>
        <translation>Redis 不允许这个用户执行 SUBSCRIBE，而 {} 的等待者需要它。请在其 ACL 中加上 &amp;locklab:* +@pubsub，或者换一种锁。</translation>
    </message>
    <message>
        <source>this scenario sets {0}, but your ZooKeeper grants {1}. Set it to {1} and scale the other times to match, change {2} on the server, or leave the address out to use a private server.</source>
        <translation>这个场景设置了 {0}，但你的 ZooKeeper 给的是 {1}。请把它设为 {1} 并按比例调整其他时间，或修改服务器的 {2}，或者不填地址，使用私有服务器。</translation>
    </message>
    <message>
        <source>{}: this file seems to be saved as UTF-16. Save it as UTF-8.</source>
        <translation>{}：这个文件似乎存成了 UTF-16。请存为 UTF-8。</translation>
    </message>
    <message>
        <source>{}: writing this would replace {}, from which it is made. Choose another name.</source>
        <translation>{}：写入它会覆盖它的来源 {}。请换一个名字。</translation>
    </message>
    <message>
        <source>The private Redis server would not send its changes. Check that the disk is not full.</source>
        <translation>私有 Redis 服务器没有发送它的变更。请检查磁盘是否已满。</translation>
    </message>
    <message>
        <source>has no key, row or znode to delete</source>
        <translation>没有可删除的键、行或节点</translation>
    </message>
    <message>
        <source>--view: expected a picture, in .svg, .png, .pdf or .html.</source>
        <translation>--view：应为 .svg、.png、.pdf 或 .html 格式的图片。</translation>
    </message>
    <message>
        <source>--view: a Jepsen history has only a timeline.</source>
        <translation>--view：Jepsen 历史只有时间线。</translation>
    </message>
    <message>
        <source>A violation of {} by {}</source>
        <translation>违反 {}：{}</translation>
    </message>
    <message>
        <source>only a fix can have this.</source>
        <translation>只有修复场景才能有此项。</translation>
    </message>
    <message>
        <source>{} has no function {}. Expected one that both recipes have, such as &quot;acquire&quot;.</source>
        <translation>{} 没有函数 {}。应为两个方案都有的函数，例如 &quot;acquire&quot;。</translation>
    </message>
    <message>
        <source>{}: expected a name that ends in .pdf or .html, for a lesson.</source>
        <translation>{}：导出课程时，文件名应以 .pdf 或 .html 结尾。</translation>
    </message>
    <message>
        <source>A Jepsen mutex cannot hold readers, which may share the lock. Export this run as .csv or .json.</source>
        <translation>Jepsen 的互斥锁模型无法表示可以共享锁的读者。请把这次运行导出为 .csv 或 .json。</translation>
    </message>
    <message>
        <source>A Jepsen mutex cannot hold {} permits. Export this run as .csv or .json.</source>
        <translation>Jepsen 的互斥锁模型无法表示 {} 个许可。请把这次运行导出为 .csv 或 .json。</translation>
    </message>
    <message>
        <source>A Jepsen mutex is one lock, and this run has {}. Export it as .csv or .json.</source>
        <translation>Jepsen 的互斥锁模型只有一把锁，而这次运行有 {} 把。请导出为 .csv 或 .json。</translation>
    </message>
    <message>
        <source>expected one or two of timeline, messages, server, tree, network, waits and code.</source>
        <translation>应包含 timeline、messages、server、tree、network、waits、code 中的一个或两个。</translation>
    </message>
    <message>
        <source>keeps only a count, and nothing that is one worker&apos;s</source>
        <translation>只保存计数，没有属于某个客户端的内容</translation>
    </message>
    <message>
        <source>expected 1: the recipe &quot;{}&quot; is no semaphore. Try redis-semaphore or zk-semaphore.</source>
        <translation>应为 1：方案“{}”不是信号量。请改用 redis-semaphore 或 zk-semaphore。</translation>
    </message>
    <message>
        <source>expected false: with several permits there is no stock to fence.</source>
        <translation>应为 false：有多个许可时不使用库存，无需防护。</translation>
    </message>
    <message>
        <source>the recipe &quot;{}&quot; has no lock to take.</source>
        <translation>方案“{}”没有锁可以获取。</translation>
    </message>
    <message>
        <source>expected one name: the only lock of &quot;{}&quot; is the stock&apos;s row.</source>
        <translation>应只有一个名字：“{}”唯一的锁是库存所在的行。</translation>
    </message>
    <message>
        <source>expected one name with lock.fencing: the tokens of two locks cannot be compared.</source>
        <translation>开启 lock.fencing 时应只有一个名字：两把锁的令牌无法比较。</translation>
    </message>
    <message>
        <source>{} would be taken for a request id. Choose another name.</source>
        <translation>{} 会被误认为请求 ID。请换一个名字。</translation>
    </message>
    <message>
        <source>does not apply: with several permits the workers only work.</source>
        <translation>不适用：有多个许可时，客户端只工作，不读写库存。</translation>
    </message>
    <message>
        <source>expected write: the recipe &quot;{}&quot; can only sell.</source>
        <translation>应为 write：方案“{}”只能售出。</translation>
    </message>
    <message>
        <source>expected at-once: the recipe &quot;{}&quot; has no release apart from its sale.</source>
        <translation>应为 at-once：方案“{}”没有独立于售出的释放步骤。</translation>
    </message>
    <message>
        <source>after-release needs store = &quot;mysql&quot;, which has transactions.</source>
        <translation>after-release 需要支持事务的 store = &quot;mysql&quot;。</translation>
    </message>
    <message>
        <source>a list of 1 to {} names, each of up to {} letters a-z, digits or - _ . :</source>
        <translation>含 1 到 {} 个名字的列表，每个名字最多 {} 个字符，只能用 a-z、数字或 - _ . :</translation>
    </message>
    <message>
        <source>a run has at most {} locks, and this one has {}.</source>
        <translation>一次运行最多有 {} 把锁，而这里有 {} 把。</translation>
    </message>
    <message>
        <source>expected one name in each item of the list, as in [&quot;a&quot;, &quot;b&quot;].</source>
        <translation>列表的每一项应只有一个名字，例如 [&quot;a&quot;, &quot;b&quot;]。</translation>
    </message>
    <message>
        <source>with several permits the workers only work, so there is no stock to violate.</source>
        <translation>有多个许可时客户端只工作，因此没有库存可以违反。</translation>
    </message>
    <message>
        <source>{} is a script, and would run on your own {}. If you trust it, pass --allow-script, or allow it in the window. Or leave the address out, to use a private server.</source>
        <translation>{} 是脚本，将在你自己的 {} 上运行。如果信任它，请加上 --allow-script，或在窗口中允许。也可以不填地址，改用私有服务器。</translation>
    </message>
    <message>
        <source>{}: there is no such file.</source>
        <translation>{}：没有这个文件。</translation>
    </message>
    <message>
        <source>{}: this exercise needs a .{} file.</source>
        <translation>{}：本练习需要 .{} 文件。</translation>
    </message>
    <message>
        <source>{}: marking it took more than {}.</source>
        <translation>{}：批改用时超过了 {}。</translation>
    </message>
    <message>
        <source>a check runs the student&apos;s script, and names no other.</source>
        <translation>检查项运行的是学生的脚本，不能指定别的方案。</translation>
    </message>
    <message>
        <source>applies only to {}.</source>
        <comment>ending = &quot;toml&quot;</comment>
        <translation>只适用于 {}。</translation>
    </message>
    <message>
        <source>this exercise fixes it at {}.</source>
        <translation>本练习把它固定为 {}。</translation>
    </message>
    <message>
        <source>this exercise does not let you set it.</source>
        <translation>本练习不允许设置它。</translation>
    </message>
    <message>
        <source>an answer has at most {} workers.</source>
        <translation>答案最多只能有 {} 个客户端。</translation>
    </message>
    <message>
        <source>this exercise lets you use only {}.</source>
        <translation>本练习只允许使用 {}。</translation>
    </message>
    <message>
        <source>this exercise needs server = &quot;{}&quot;.</source>
        <translation>本练习需要 server = &quot;{}&quot;。</translation>
    </message>
    <message>
        <source>this pattern could take too long on so long a text.</source>
        <translation>在这么长的文本上，这个模式可能耗时过久。</translation>
    </message>
    <message>
        <source>a count or a position is too large.</source>
        <translation>数量或位置过大。</translation>
    </message>
    <message>
        <source>the script has run for too long. Is this loop endless?</source>
        <translation>脚本运行过久。这里是死循环吗？</translation>
    </message>
    <message>
        <source>the script needs more than {} MiB of memory.</source>
        <translation>脚本需要的内存超过了 {} MiB。</translation>
    </message>
    <message>
        <source>bytecode is not accepted.</source>
        <translation>不接受字节码。</translation>
    </message>
    <message>
        <source>the script raised an error that is no text.</source>
        <translation>脚本抛出了一个不是文本的错误。</translation>
    </message>
    <message>
        <source>the script keeps more than {} keys, members or znodes.</source>
        <translation>脚本保留的键、成员或节点超过了 {} 个。</translation>
    </message>
    <message>
        <source>a script has at most {} workers.</source>
        <translation>脚本最多只能有 {} 个客户端。</translation>
    </message>
    <message>
        <source>applies only to {}.</source>
        <comment>script</comment>
        <translation>只适用于 {}。</translation>
    </message>
    <message>
        <source>expected a name that ends in .lua.</source>
        <translation>应为以 .lua 结尾的名称。</translation>
    </message>
    <message>
        <source>stands instead of recipe. Keep one.</source>
        <translation>它用来代替 recipe，请只保留一个。</translation>
    </message>
    <message>
        <source>a script may be at most 64 KiB.</source>
        <translation>脚本最大为 64 KiB。</translation>
    </message>
    <message>
        <source>a script has at most {} lines of {} bytes.</source>
        <translation>脚本最多 {} 行，每行最多 {} 字节。</translation>
    </message>
    <message>
        <source>this is not plain text. Save the script as UTF-8.</source>
        <translation>这不是纯文本。请把脚本保存为 UTF-8。</translation>
    </message>
    <message>
        <source>script, line {}: </source>
        <translation>脚本第 {} 行：</translation>
    </message>
    <message>
        <source>{} is not in this file&apos;s folder or below it.</source>
        <translation>{} 不在本文件所在的文件夹或其子文件夹中。</translation>
    </message>
    <message>
        <source>there is no file {} beside this one.</source>
        <translation>本文件旁边没有文件 {}。</translation>
    </message>
    <message>
        <source>this can be called only from acquire, release or every.</source>
        <translation>只能在 acquire、release 或 every 中调用它。</translation>
    </message>
    <message>
        <source>this call is for {}, and the script&apos;s server is {}.</source>
        <translation>这个调用用于 {}，而脚本的服务器是 {}。</translation>
    </message>
    <message>
        <source>Lua 5.1 cannot wait inside pcall. Make this call outside it: a call that fails returns nil and the reason.</source>
        <translation>Lua 5.1 不能在 pcall 中等待。请在 pcall 之外调用：失败的调用会返回 nil 和原因。</translation>
    </message>
    <message>
        <source>expected the option {}, found {}.</source>
        <translation>应为选项 {}，实际是 {}。</translation>
    </message>
    <message>
        <source>{} is no valid path for a znode.</source>
        <translation>{} 不是有效的节点路径。</translation>
    </message>
    <message>
        <source>a script must set server = &quot;redis&quot; or server = &quot;zookeeper&quot;.</source>
        <translation>脚本必须设置 server = &quot;redis&quot; 或 server = &quot;zookeeper&quot;。</translation>
    </message>
    <message>
        <source>a script needs function {}(lock), which must not be local.</source>
        <translation>脚本需要 function {}(lock)，且不能是 local 的。</translation>
    </message>
    <message>
        <source>Lua 5.1 cannot wait inside a metamethod, an iterator, a sort or a gsub. Make this call outside it.</source>
        <translation>Lua 5.1 不能在元方法、迭代器、sort 或 gsub 中等待。请在它们之外调用。</translation>
    </message>
    <message>
        <source>an EVAL may not use {}.</source>
        <translation>EVAL 不能使用 {}。</translation>
    </message>
    <message>
        <source>{} does not begin with lock.key. A script may use no other name.</source>
        <translation>{} 不以 lock.key 开头。脚本不能使用别的名称。</translation>
    </message>
    <message>
        <source>use redis.subscribe, which lasts until the release.</source>
        <translation>请使用 redis.subscribe，它会持续到释放为止。</translation>
    </message>
    <message>
        <source>a script may not send {}: only data commands on its own keys.</source>
        <translation>脚本不能发送 {}：只能对自己的键发送数据命令。</translation>
    </message>
    <message>
        <source>EVAL takes a script, the number of its keys, those keys, and its arguments.</source>
        <translation>EVAL 的参数依次是脚本、键的个数、这些键，以及脚本的参数。</translation>
    </message>
    <message>
        <source>with lock.fencing, acquire must return true and a token: a whole number from 0.</source>
        <translation>开启 lock.fencing 时，acquire 必须返回 true 和一个令牌：从 0 起的整数。</translation>
    </message>
    <message>
        <source>a take may call every at most {} times.</source>
        <translation>一次获取最多只能调用 every {} 次。</translation>
    </message>
    <message>
        <source>the script has made calls for {} with no sleep or wait. Is this loop endless?</source>
        <translation>脚本已连续调用 {}，其间没有 sleep 或 wait。这里是死循环吗？</translation>
    </message>
    <message>
        <source>{}: there is already an exercise named {}. Rename this file.</source>
        <translation>{}：已经有名为 {} 的练习。请给这个文件改名。</translation>
    </message>
    <message>
        <source>All orders cannot be tried: {}</source>
        <translation>无法尝试所有顺序：{}</translation>
    </message>
    <message>
        <source>needs {}.</source>
        <comment>store = &quot;redis&quot;</comment>
        <translation>需要 {}。</translation>
    </message>
    <message>
        <source>takes the place of times. Remove it, or set no stagger, start, latency, gap or think.</source>
        <translation>它取代了各项时间。请删掉它，或者不要设置 stagger、start、latency、gap 和 think。</translation>
    </message>
    <message>
        <source>{} does not apply to this scenario.</source>
        <translation>{} 不适用于本场景。</translation>
    </message>
    <message>
        <source>orders can be chosen for at most {} workers.</source>
        <translation>最多只能为 {} 个客户端选择顺序。</translation>
    </message>
    <message>
        <source>orders can be chosen on Redis and ZooKeeper, and this needs MySQL.</source>
        <translation>只能在 Redis 和 ZooKeeper 上选择顺序，而这里需要 MySQL。</translation>
    </message>
    <message>
        <source>a worker of {} makes several calls at once, as a watchdog or Redlock does, and a move orders only one.</source>
        <translation>{} 的客户端会像看门狗或 Redlock 那样同时发出多个调用，而一步只能安排一个。</translation>
    </message>
    <message>
        <source>the workers of {} also wait for each other inside their process, which no move orders.</source>
        <translation>{} 的客户端还会在进程内互相等待，这无法用步来安排。</translation>
    </message>
    <message>
        <source>a list of up to {} moves, such as &quot;w1 acquire&quot;, &quot;w2 kill&quot; or &quot;wait 2s&quot;</source>
        <translation>最多 {} 步的列表，例如 &quot;w1 acquire&quot;、&quot;w2 kill&quot; 或 &quot;wait 2s&quot;</translation>
    </message>
    <message>
        <source>the fault {} is no move. The moves are kill, lose-request, lose-reply, disconnect and expire, which stands for a long pause too.</source>
        <translation>故障 {} 不能作为一步。可用的有 kill、lose-request、lose-reply、disconnect 和 expire，后者也代表长时间的暂停。</translation>
    </message>
    <message>
        <source>A needless wait in {}</source>
        <translation>{} 中不必要的等待</translation>
    </message>
    <message>
        <source>You cannot be the scheduler here: {}</source>
        <translation>这里不能由你来调度：{}</translation>
    </message>
    <message>
        <source>did not say &quot;locklab {}&quot; within {}. Does it flush its output?</source>
        <translation>没有输出 &quot;locklab {}&quot;，已等待 {}。它刷新输出缓冲了吗？</translation>
    </message>
    <message>
        <source>could not take and release a lock that nobody else wants.</source>
        <translation>未能获取并释放一把无人争用的锁。</translation>
    </message>
    <message>
        <source>said &quot;locklab {}&quot; when it had not been asked for that.</source>
        <translation>在未被询问时输出了 &quot;locklab {}&quot;。</translation>
    </message>
    <message>
        <source>ended before it was ready ({}).</source>
        <translation>在就绪之前就结束了（{}）。</translation>
    </message>
    <message>
        <source>floods its output, with more than {} lines or {} MiB a second.</source>
        <translation>输出过多，每秒超过 {} 行或 {} MiB。</translation>
    </message>
    <message>
        <source>Worker {}&apos;s driver {}</source>
        <translation>客户端 {} 的驱动程序{}</translation>
    </message>
    <message>
        <source>
To get what {} needs: {}</source>
        <translation>
获取 {} 所需的内容：{}</translation>
    </message>
    <message>
        <source>
It has printed nothing else.</source>
        <translation>
它没有其他输出。</translation>
    </message>
    <message>
        <source>
Its last output:
  {}</source>
        <translation>
它最后的输出：
  {}</translation>
    </message>
    <message>
        <source>Worker {}&apos;s library has opened more than {} connections.</source>
        <translation>客户端 {} 的库打开了超过 {} 个连接。</translation>
    </message>
    <message>
        <source>{} needs the command of your driver, which no file can give. Pass --driver &quot;COMMAND&quot;, or type it in the window.</source>
        <translation>{} 需要你的驱动程序的命令，而文件不能提供命令。请传入 --driver &quot;COMMAND&quot;，或在窗口中输入。</translation>
    </message>
    <message>
        <source>A library runs only on a private server, since its proxy needs no login. Run it without your own {}.</source>
        <translation>库只在私有服务器上运行，因为它的代理不需要登录。请不要使用你自己的 {}。</translation>
    </message>
    <message>
        <source>needs a whole number from 0 after &quot;locklab granted&quot;, and the driver gave {}.</source>
        <translation>需要在 &quot;locklab granted&quot; 之后有一个从 0 起的整数，而驱动程序给出的是 {}。</translation>
    </message>
    <message>
        <source>The library keeps more than {} keys, members or znodes.</source>
        <translation>这个库保留了超过 {} 个键、成员或 znode。</translation>
    </message>
    <message>
        <source>is a library, with a clock and leases of its own</source>
        <translation>是一个库，有自己的时钟和租约</translation>
    </message>
    <message>
        <source>a library has at most {} workers, since each is a process.</source>
        <translation>库最多有 {} 个客户端，因为每个都是一个进程。</translation>
    </message>
    <message>
        <source>expected true: a library has leases of its own.</source>
        <translation>应为 true：库有自己的租约。</translation>
    </message>
    <message>
        <source>{} is a real library in a process of its own, whose time and order the simulator cannot set. Run it live, or audit it.</source>
        <translation>{} 是在独立进程中运行的真实库，模拟器无法控制它的时间和顺序。请实际运行，或对它体检。</translation>
    </message>
    <message>
        <source>one word, such as &quot;SET&quot; or &quot;create&quot;</source>
        <translation>一个词，例如 &quot;SET&quot; 或 &quot;create&quot;</translation>
    </message>
    <message>
        <source>at most {} of one worker&apos;s faults can have this.</source>
        <translation>一个客户端最多有 {} 个故障可以带此项。</translation>
    </message>
</context>
<context>
    <name>Job</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>Keys</name>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Tab reaches every other control, and Space presses it.</source>
        <translation>其他控件都可以用 Tab 键选中，再按空格键触发。</translation>
    </message>
</context>
<context>
    <name>LanePainter</name>
    <message>
        <source>sold out</source>
        <translation>售罄</translation>
    </message>
    <message>
        <source>read %1</source>
        <translation>读到 %1</translation>
    </message>
    <message>
        <source>✕ read fenced</source>
        <translation>✕ 读取被拦截</translation>
    </message>
    <message>
        <source>✕ write %1 fenced</source>
        <translation>✕ 写 %1 被拦截</translation>
    </message>
    <message>
        <source>✕ refused</source>
        <translation>✕ 被拒绝</translation>
    </message>
    <message>
        <source>write %1</source>
        <translation>写 %1</translation>
    </message>
    <message>
        <source>lock removed at %1 s</source>
        <translation>锁于 %1 秒被删除</translation>
    </message>
    <message>
        <source>session expired at %1 s</source>
        <translation>会话于 %1 秒过期</translation>
    </message>
    <message>
        <source>lock expired at %1 s</source>
        <translation>锁于 %1 秒过期</translation>
    </message>
    <message>
        <source>paused · %1</source>
        <translation>已暂停 · %1</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>已断网</translation>
    </message>
    <message>
        <source>dead · %1</source>
        <translation>已崩溃 · %1</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>turned away</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>%1 starved for %2</source>
        <translation>%1 饥饿了 %2</translation>
    </message>
    <message>
        <source>permit</source>
        <translation>许可</translation>
    </message>
    <message>
        <source>waits for %1</source>
        <translation>等待 %1</translation>
    </message>
    <message>
        <source>holds %1, waits for %2</source>
        <translation>持有 %1，等待 %2</translation>
    </message>
    <message>
        <source>commit %1</source>
        <translation>提交 %1</translation>
    </message>
    <message>
        <source>gave up</source>
        <translation>已放弃</translation>
    </message>
    <message>
        <source>abandoned</source>
        <translation>已丢弃</translation>
    </message>
</context>
<context>
    <name>Legend</name>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>holds</source>
        <translation>持锁</translation>
    </message>
    <message>
        <source>lease lost</source>
        <translation>租约已失</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>已断网</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>wakes</source>
        <translation>唤醒</translation>
    </message>
    <message>
        <source>in vain</source>
        <translation>白醒</translation>
    </message>
    <message>
        <source>fired, slept on</source>
        <translation>触发但未醒</translation>
    </message>
    <message>
        <source>sells, with no lock</source>
        <translation>售卖中，无锁</translation>
    </message>
    <message>
        <source>has a permit</source>
        <translation>持有许可</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读</translation>
    </message>
    <message>
        <source>holds and waits</source>
        <translation>持有并等待</translation>
    </message>
</context>
<context>
    <name>LessonSheets</name>
    <message>
        <source>What do you predict?</source>
        <translation>你的预测是什么？</translation>
    </message>
</context>
<context>
    <name>LockRows</name>
    <message>
        <source>and %1 more locks</source>
        <translation>还有 %1 把锁</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>to read</source>
        <translation>读取中</translation>
    </message>
    <message>
        <source>has it</source>
        <translation>持有</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>%1 of %2 free</source>
        <translation>空闲 %1 / %2</translation>
    </message>
</context>
<context>
    <name>MessagePainter</name>
    <message>
        <source>%1 of %L2 workers</source>
        <translation>%L2 个客户端中的 %1 个</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>refused: a newer token has been seen</source>
        <translation>被拒绝：已见过更新的令牌</translation>
    </message>
    <message>
        <source>reply lost</source>
        <translation>回复丢失</translation>
    </message>
    <message>
        <source>refused × %L1</source>
        <translation>被拒绝 × %L1</translation>
    </message>
    <message>
        <source>Worker %1&apos;s %2</source>
        <translation>客户端 %1 的 %2</translation>
    </message>
</context>
<context>
    <name>NetworkPainter</name>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>holds the lock</source>
        <translation>持有锁</translation>
    </message>
    <message>
        <source>%1 away</source>
        <translation>延迟 %1</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>Replica</source>
        <translation>从节点</translation>
    </message>
    <message>
        <source>down</source>
        <translation>宕机</translation>
    </message>
    <message>
        <source>restarted</source>
        <translation>已重启</translation>
    </message>
    <message>
        <source>locked</source>
        <translation>已加锁</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>primary</source>
        <translation>主节点</translation>
    </message>
    <message>
        <source>holds a permit</source>
        <translation>持有许可</translation>
    </message>
    <message>
        <source>holds, to read</source>
        <translation>持锁读取</translation>
    </message>
</context>
<context>
    <name>Player</name>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
</context>
<context>
    <name>RunSheets</name>
    <message>
        <source>A Jepsen history, judged against a mutex with no owner</source>
        <translation>Jepsen 历史，按无所有者的互斥锁判定</translation>
    </message>
    <message>
        <source>from %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>Who holds the lock</source>
        <translation>谁持有锁</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>Step %1 of %2, chosen from %L3</source>
        <translation>第 %1 步，共 %2 步，选自 %L3 步</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Only from %1 to %2</source>
        <translation>仅显示 %1 至 %2</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
</context>
<context>
    <name>RunSlides</name>
    <message>
        <source>This run went otherwise than the lesson&apos;s. %1</source>
        <translation>这次运行与课程描述的不同。%1</translation>
    </message>
    <message>
        <source>Nothing has happened yet.</source>
        <translation>还没有发生任何事。</translation>
    </message>
    <message>
        <source>Sold %1 of %2: the stock is right</source>
        <translation>%2 件售出 %1 件：库存正确</translation>
    </message>
    <message>
        <source>Nothing more happens.</source>
        <translation>此后再无动静。</translation>
    </message>
</context>
<context>
    <name>ServerPainter</name>
    <message>
        <source>Selling, with no lock: %1</source>
        <translation>正在无锁销售：%1</translation>
    </message>
    <message>
        <source>In the queue, first on top: %1</source>
        <translation>排队中（队首在上）：%1</translation>
    </message>
    <message>
        <source>Waiting for the lock: %1</source>
        <translation>正在等锁：%1</translation>
    </message>
    <message>
        <source>Worker %1 has %2 of the 5 nodes.</source>
        <translation>客户端 %1 得到了 5 个节点中的 %2 个。</translation>
    </message>
    <message>
        <source>Nobody has a majority.</source>
        <translation>没有人得到多数节点。</translation>
    </message>
    <message>
        <source>%1 commands a request</source>
        <translation>每个请求 %1 条命令</translation>
    </message>
    <message>
        <source>%1 wake-ups a release</source>
        <translation>每次释放唤醒 %1 个</translation>
    </message>
    <message>
        <source>%1 · %2% overtaken</source>
        <translation>%1 · 插队 %2%</translation>
    </message>
    <message>
        <source>The lock is free.</source>
        <translation>锁是空闲的。</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>已断网</translation>
    </message>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>read %1, and will write %2</source>
        <translation>读到 %1，将写入 %2</translation>
    </message>
    <message>
        <source>reads the stock</source>
        <translation>正在读库存</translation>
    </message>
    <message>
        <source>has polled for %1 s</source>
        <translation>已轮询 %1 秒</translation>
    </message>
    <message>
        <source>has been blocked for %1 s</source>
        <translation>已阻塞 %1 秒</translation>
    </message>
    <message>
        <source>has slept for %1 s</source>
        <translation>已休眠 %1 秒</translation>
    </message>
    <message>
        <source>has waited %1 s</source>
        <translation>已等待 %1 秒</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Five Redis nodes</source>
        <translation>五个 Redis 节点</translation>
    </message>
    <message>
        <source>Down: all connections have dropped</source>
        <translation>宕机：所有连接都已断开</translation>
    </message>
    <message>
        <source>The count is %1, and names nobody.</source>
        <translation>计数为 %1，不记录持有者。</translation>
    </message>
    <message>
        <source>abandoned its request</source>
        <translation>丢弃了请求</translation>
    </message>
    <message>
        <source>has written, and not committed</source>
        <translation>已写入，未提交</translation>
    </message>
    <message>
        <source>works</source>
        <translation>工作中</translation>
    </message>
    <message>
        <source>read %1, and will read again</source>
        <translation>读到 %1，还会再读一次</translation>
    </message>
    <message>
        <source>No key is a worker&apos;s.</source>
        <translation>没有属于客户端的键。</translation>
    </message>
    <message>
        <source>The library&apos;s keys</source>
        <translation>库的键</translation>
    </message>
</context>
<context>
    <name>StatusLine</name>
    <message>
        <source>STARTING</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>OPENING</source>
        <translation>打开中</translation>
    </message>
    <message>
        <source>● SIM</source>
        <translation>● 模拟</translation>
    </message>
    <message>
        <source>● LIVE</source>
        <translation>● 实机</translation>
    </message>
    <message>
        <source>REPLAY</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>READY</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>A Jepsen history, judged against a mutex with no owner.</source>
        <translation>Jepsen 历史，按无所有者的互斥锁判定。</translation>
    </message>
    <message>
        <source>Starting the servers and workers…</source>
        <translation>正在启动服务器和客户端…</translation>
    </message>
    <message>
        <source>Servers start when a run needs them.</source>
        <translation>服务器会在运行需要时启动。</translation>
    </message>
    <message>
        <source>Servers: %1</source>
        <translation>服务器：%1</translation>
    </message>
    <message>
        <source>workers in threads</source>
        <translation>客户端以线程运行</translation>
    </message>
    <message>
        <source>worker processes: %1</source>
        <translation>客户端进程：%1</translation>
    </message>
    <message>
        <source>session timeout granted: %1</source>
        <translation>实际会话超时：%1</translation>
    </message>
    <message>
        <source>%L1 events</source>
        <translation>%L1 个事件</translation>
    </message>
    <message>
        <source>a fault here forks the run</source>
        <translation>在此注入故障会产生分支</translation>
    </message>
    <message>
        <source>this recording was cut short</source>
        <translation>此录像不完整</translation>
    </message>
    <message>
        <source>time moves with the playhead</source>
        <translation>时间随播放位置推进</translation>
    </message>
    <message>
        <source>playback is behind the live run, which goes on</source>
        <translation>播放落后于实机运行，运行仍在继续</translation>
    </message>
    <message>
        <source>workers in drivers</source>
        <translation>客户端在驱动程序中</translation>
    </message>
</context>
<context>
    <name>Summary</name>
    <message>
        <source>%1 the holder</source>
        <translation>持锁者：%1</translation>
    </message>
    <message>
        <source>%1 worker %2</source>
        <translation>客户端 %2：%1</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>在 %1</translation>
    </message>
    <message>
        <source>before %1</source>
        <translation>在 %1 之前</translation>
    </message>
    <message>
        <source>after %1</source>
        <translation>在 %1 之后</translation>
    </message>
    <message>
        <source>%1 no. %2</source>
        <translation>%1（第 %2 次）</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1，持续 %2</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>与 %1 断开</translation>
    </message>
    <message>
        <source>worker %1</source>
        <translation>客户端 %1</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>kill</source>
        <translation>杀死</translation>
    </message>
    <message>
        <source>pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>expire</source>
        <translation>过期</translation>
    </message>
    <message>
        <source>expiry off</source>
        <translation>关闭过期</translation>
    </message>
    <message>
        <source>expiry on</source>
        <translation>开启过期</translation>
    </message>
    <message>
        <source>resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>kill process</source>
        <translation>杀死进程</translation>
    </message>
    <message>
        <source>partition</source>
        <translation>网络分区</translation>
    </message>
    <message>
        <source>delay</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>lose request</source>
        <translation>丢失请求</translation>
    </message>
    <message>
        <source>lose reply</source>
        <translation>丢失响应</translation>
    </message>
    <message>
        <source>disconnect</source>
        <translation>断开连接</translation>
    </message>
    <message>
        <source>clock jump</source>
        <translation>时钟跳变</translation>
    </message>
    <message>
        <source>restart</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>cut replica</source>
        <translation>断开从节点</translation>
    </message>
    <message>
        <source>failover</source>
        <translation>故障转移</translation>
    </message>
    <message>
        <source>private </source>
        <translation>私有 </translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>remove</source>
        <translation>手动删除</translation>
    </message>
    <message>
        <source>abandon</source>
        <translation>丢弃</translation>
    </message>
</context>
<context>
    <name>TextSlides</name>
    <message>
        <source>As you predicted.</source>
        <translation>预测正确。</translation>
    </message>
    <message>
        <source>You predicted: %1</source>
        <translation>你的预测：%1</translation>
    </message>
</context>
<context>
    <name>TimelinePainter</name>
    <message>
        <source>Server says</source>
        <translation>服务器认定</translation>
    </message>
    <message>
        <source>%1 s left</source>
        <translation>剩余 %1 秒</translation>
    </message>
    <message>
        <source>no expiry</source>
        <translation>不过期</translation>
    </message>
    <message>
        <source>%1 holders</source>
        <translation>%1 个持锁者</translation>
    </message>
    <message>
        <source>%1 for %2</source>
        <translation>%1，持续 %2</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>全览</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Server, sampled</source>
        <translation>服务器（采样）</translation>
    </message>
    <message>
        <source>down for %1</source>
        <translation>宕机 %1</translation>
    </message>
    <message>
        <source>down</source>
        <translation>宕机</translation>
    </message>
    <message>
        <source>Lock %1</source>
        <translation>锁 %1</translation>
    </message>
    <message>
        <source>Free permits</source>
        <translation>空闲许可</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>持有</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>空闲 %1</translation>
    </message>
    <message>
        <source>%1 reader</source>
        <translation>%1 个读者</translation>
    </message>
    <message>
        <source>%1 readers</source>
        <translation>%1 个读者</translation>
    </message>
</context>
<context>
    <name>Tooltip</name>
    <message>
        <source>From %1, for %2.</source>
        <translation>从 %1 起，持续 %2。</translation>
    </message>
    <message>
        <source>The server names no owner.</source>
        <translation>服务器认定锁没有主人。</translation>
    </message>
    <message>
        <source>The lock was taken from outside the lab.</source>
        <translation>锁被实验之外的程序拿走了。</translation>
    </message>
    <message>
        <source>The server names worker %1, which is dead, as owner.</source>
        <translation>服务器认定锁属于客户端 %1，但它已崩溃。</translation>
    </message>
    <message>
        <source>The server names worker %1, which is paused, as owner.</source>
        <translation>服务器认定锁属于客户端 %1，但它已暂停。</translation>
    </message>
    <message>
        <source>The server names worker %1 as owner.</source>
        <translation>服务器认定锁属于客户端 %1。</translation>
    </message>
    <message>
        <source>Worker %1 is dead.</source>
        <translation>客户端 %1 已崩溃。</translation>
    </message>
    <message>
        <source>Worker %1 waits for the lock.</source>
        <translation>客户端 %1 正在等锁。</translation>
    </message>
    <message>
        <source>Worker %1 holds the lock.</source>
        <translation>客户端 %1 持有锁。</translation>
    </message>
    <message>
        <source>Worker %1 is selling, with no lock.</source>
        <translation>客户端 %1 正在销售，没有加锁。</translation>
    </message>
    <message>
        <source>Worker %1 is done.</source>
        <translation>客户端 %1 已完成。</translation>
    </message>
    <message>
        <source>Worker %1 is idle.</source>
        <translation>客户端 %1 空闲。</translation>
    </message>
    <message>
        <source>It is paused.</source>
        <translation>它已暂停。</translation>
    </message>
    <message>
        <source>It is cut off.</source>
        <translation>它已断网。</translation>
    </message>
    <message>
        <source>Its fencing token is %1.</source>
        <translation>它的防护令牌是 %1。</translation>
    </message>
    <message>
        <source>It read a stock of %1.</source>
        <translation>它读到的库存是 %1。</translation>
    </message>
    <message>
        <source>It watches %1, which is worker %2&apos;s.</source>
        <translation>它监听着客户端 %2 的 %1。</translation>
    </message>
    <message>
        <source>Free permits: %1 of %2.</source>
        <translation>空闲许可：%1 / %2。</translation>
    </message>
    <message>
        <source>Readers: %1. Writers: %2.</source>
        <translation>读者：%1。写者：%2。</translation>
    </message>
    <message>
        <source>It holds %1.</source>
        <translation>它持有 %1。</translation>
    </message>
    <message>
        <source>It waits for %1.</source>
        <translation>它在等待 %1。</translation>
    </message>
    <message>
        <source>It is a reader.</source>
        <translation>它是读者。</translation>
    </message>
</context>
<context>
    <name>TreePainter</name>
    <message>
        <source>Znodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Sampled: what came and went between two looks is missing</source>
        <translation>采样所得：两次查看之间出现又消失的内容不在其中</translation>
    </message>
    <message>
        <source>the run&apos;s names on %1</source>
        <translation>本次运行在 %1 上的名称</translation>
    </message>
    <message>
        <source>the stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>field of a hash</source>
        <translation>哈希的字段</translation>
    </message>
    <message>
        <source>member of a set</source>
        <translation>集合的成员</translation>
    </message>
    <message>
        <source>member of a sorted set</source>
        <translation>有序集合的成员</translation>
    </message>
    <message>
        <source>list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>lock of a connection</source>
        <translation>连接持有的锁</translation>
    </message>
    <message>
        <source>ephemeral znode</source>
        <translation>临时节点</translation>
    </message>
    <message>
        <source>persistent znode</source>
        <translation>持久节点</translation>
    </message>
    <message>
        <source>session %1 s</source>
        <translation>会话 %1 秒</translation>
    </message>
    <message>
        <source>TTL %1 s</source>
        <translation>TTL %1 秒</translation>
    </message>
    <message>
        <source>deadline in %1 s</source>
        <translation>%1 秒后到期</translation>
    </message>
    <message>
        <source>and %L1 more</source>
        <translation>还有 %L1 个</translation>
    </message>
    <message>
        <source>%L1 below</source>
        <translation>其下 %L1 个</translation>
    </message>
    <message>
        <source>watched by worker %1</source>
        <translation>客户端 %1 正在监听</translation>
    </message>
    <message>
        <source>watched by %L1 workers</source>
        <translation>%L1 个客户端正在监听</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>所有者</translation>
    </message>
    <message>
        <source>worker %1, request %2</source>
        <translation>客户端 %1，请求 %2</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Lasts</source>
        <translation>存续</translation>
    </message>
    <message>
        <source>until it is deleted</source>
        <translation>直到被删除</translation>
    </message>
    <message>
        <source>as long as its connection</source>
        <translation>与连接同在</translation>
    </message>
    <message>
        <source>Watchers</source>
        <translation>监听者</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>%L1 workers</source>
        <translation>%L1 个客户端</translation>
    </message>
    <message>
        <source>Below it</source>
        <translation>子项</translation>
    </message>
    <message>
        <source>worker %1</source>
        <translation>客户端 %1</translation>
    </message>
    <message>
        <source>workers %1</source>
        <translation>客户端 %1</translation>
    </message>
</context>
<context>
    <name>WaitsPainter</name>
    <message>
        <source>dead</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>abandoned</source>
        <translation>已丢弃</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>reader</source>
        <translation>读者</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>空闲 %1</translation>
    </message>
    <message>
        <source>Deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>is held by</source>
        <translation>被持有</translation>
    </message>
    <message>
        <source>waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>%1 of %2 workers</source>
        <translation>%2 个客户端中的 %1 个</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待关系</translation>
    </message>
</context>
<context>
    <name>Workbench</name>
    <message>
        <source>Go to the start</source>
        <translation>回到开头</translation>
    </message>
    <message>
        <source>Go to the next event</source>
        <translation>下一个事件</translation>
    </message>
    <message>
        <source>Go to the previous event</source>
        <translation>上一个事件</translation>
    </message>
    <message>
        <source>Go to the next finding</source>
        <translation>下一条发现</translation>
    </message>
    <message>
        <source>Go to the previous finding</source>
        <translation>上一条发现</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>See the whole run</source>
        <translation>查看整个运行</translation>
    </message>
    <message>
        <source>Skip ahead</source>
        <translation>向后跳一段</translation>
    </message>
    <message>
        <source>Skip back</source>
        <translation>向前退一段</translation>
    </message>
    <message>
        <source>Real servers, or the simulator, which needs none and can be forked</source>
        <translation>真实服务器，或无需服务器且可分支的模拟器</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实机</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>The branch that is shown</source>
        <translation>当前显示的分支</translation>
    </message>
    <message>
        <source>Worker %1&apos;s znode is persistent. It belongs to no session, so it cannot expire: it stays until someone deletes it.</source>
        <translation>客户端 %1 的节点是持久节点。它不属于任何会话，因此不会过期：除非有人删除，否则一直存在。</translation>
    </message>
    <message>
        <source>Delete it</source>
        <translation>删除它</translation>
    </message>
</context>
<context>
    <name>ZnodePainter</name>
    <message>
        <source>No children: the lock is free.</source>
        <translation>没有子节点：锁是空闲的。</translation>
    </message>
    <message>
        <source>1 more</source>
        <translation>另有 1 个</translation>
    </message>
    <message>
        <source>%1 more, each watching the one before</source>
        <translation>另有 %1 个，各自监听前一个</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>fired</source>
        <translation>触发</translation>
    </message>
    <message>
        <source>No node: the lock is free.</source>
        <translation>没有节点：锁是空闲的。</translation>
    </message>
    <message>
        <source>Watches just fired: %1</source>
        <translation>刚触发的监听：%1</translation>
    </message>
    <message>
        <source>Watching the node: %1</source>
        <translation>正在监听此节点：%1</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>watches lock</source>
        <translation>监听 lock</translation>
    </message>
    <message>
        <source>still watches lock</source>
        <translation>仍在监听 lock</translation>
    </message>
    <message>
        <source>woke, lost, watches again</source>
        <translation>醒来，没抢到，再次监听</translation>
    </message>
    <message>
        <source>woke, and tries</source>
        <translation>醒来，正在争抢</translation>
    </message>
    <message>
        <source>woke, and won</source>
        <translation>醒来，抢到了</translation>
    </message>
    <message>
        <source>Watches just fired: %1 of %2</source>
        <translation>刚触发的监听：%2 个中的 %1 个</translation>
    </message>
    <message>
        <source>old latch</source>
        <translation>旧闭锁</translation>
    </message>
    <message>
        <source>latch</source>
        <translation>闭锁</translation>
    </message>
    <message>
        <source>sleeps on</source>
        <translation>睡在</translation>
    </message>
    <message>
        <source>fired; not woken</source>
        <translation>已触发，未醒</translation>
    </message>
    <message>
        <source>woke, lost</source>
        <translation>醒了，没抢到</translation>
    </message>
    <message>
        <source>No znode is a worker&apos;s.</source>
        <translation>没有属于客户端的节点。</translation>
    </message>
</context>
<context>
    <name>core</name>
    <message>
        <source>The history is linearizable</source>
        <translation>此历史可线性化</translation>
    </message>
    <message>
        <source>The history is not linearizable</source>
        <translation>此历史不可线性化</translation>
    </message>
    <message>
        <source>Process %1 acquired the lock at index %2, but process %3 had acquired it too, and no release can have come between.</source>
        <translation>进程 %1 在索引 %2 处获得了锁，但进程 %3 也获得了锁，而两者之间不可能发生过释放。</translation>
    </message>
    <message>
        <source>Process %1 released the lock at index %2, but nobody can have held it.</source>
        <translation>进程 %1 在索引 %2 处释放了锁，但当时不可能有人持有它。</translation>
    </message>
    <message>
        <source>No lock</source>
        <translation>不加锁</translation>
    </message>
    <message>
        <source>Reads the stock, then writes it. Buyers who overlap read the same number, so sales go uncounted.</source>
        <translation>先读库存，再写回。同时处理的买家读到同一个数，于是有些销售没被记上。</translation>
    </message>
    <message>
        <source>Redis, request id</source>
        <translation>Redis，请求 ID</translation>
    </message>
    <message>
        <source>Polls SET NX PX with a request id, and a script deletes only its own key. The TTL frees a dead holder&apos;s lock, and a slow holder&apos;s too.</source>
        <translation>带请求 ID 轮询 SET NX PX，脚本只删除自己的键。TTL 会释放已崩溃持锁者的锁，也会释放慢持锁者的锁。</translation>
    </message>
    <message>
        <source>ZooKeeper, unordered</source>
        <translation>ZooKeeper，无序锁</translation>
    </message>
    <message>
        <source>All try to create one ephemeral znode, and the losers watch it. Each release wakes them all, and the nearest wins.</source>
        <translation>大家都去创建同一个临时节点，失败者监听它。每次释放唤醒所有人，离得最近的获胜。</translation>
    </message>
    <message>
        <source>ZooKeeper, ordered</source>
        <translation>ZooKeeper，有序锁</translation>
    </message>
    <message>
        <source>Each creates a sequential znode and watches the one before it. Grants follow arrival, and a release wakes one worker.</source>
        <translation>每人创建一个顺序节点，并监听前一个。按到达顺序获锁，一次释放只唤醒一个客户端。</translation>
    </message>
    <message>
        <source>Mutex in the process</source>
        <translation>进程内互斥锁</translation>
    </message>
    <message>
        <source>One mutex a process, like synchronized. Right in one process; two processes have two mutexes, and oversell.</source>
        <translation>每个进程一把互斥锁，如同 synchronized。单进程正确；两个进程有两把锁，就会超卖。</translation>
    </message>
    <message>
        <source>Redis, SETNX tutorial</source>
        <translation>Redis，SETNX 教程版</translation>
    </message>
    <message>
        <source>Tries SETNX once, with no TTL, and turns losers away. DEL runs in finally, for losers too, so a loser deletes the holder&apos;s lock.</source>
        <translation>只试一次 SETNX，没有 TTL，失败者被拒绝。DEL 写在 finally 里，失败者也会执行，于是删掉持锁者的锁。</translation>
    </message>
    <message>
        <source>Redis, SETNX once</source>
        <translation>Redis，单次 SETNX</translation>
    </message>
    <message>
        <source>Tries SETNX once, and only the holder deletes. Safe, but it turns most buyers away, and after a crash all of them.</source>
        <translation>只试一次 SETNX，只有持锁者才删除。安全，但会拒绝大多数买家；一旦崩溃，则拒绝所有人。</translation>
    </message>
    <message>
        <source>Redis, spin and EXPIRE</source>
        <translation>Redis，自旋加 EXPIRE</translation>
    </message>
    <message>
        <source>Loops on SETNX, then sets the TTL in a second call. A crash between the two blocks everyone, and a slow holder&apos;s DEL removes its successor&apos;s lock.</source>
        <translation>循环执行 SETNX，再用第二条命令设置 TTL。两者之间崩溃会卡住所有人；慢持锁者的 DEL 会删掉后继者的锁。</translation>
    </message>
    <message>
        <source>Redis, GETSET</source>
        <translation>Redis，GETSET</translation>
    </message>
    <message>
        <source>The value is a deadline on the worker&apos;s own clock, and a late lock is taken over with GETSET. A fast clock steals a fresh lock.</source>
        <translation>值是按客户端自己的时钟算出的期限，逾期的锁用 GETSET 接管。走得快的时钟会抢走还没到期的锁。</translation>
    </message>
    <message>
        <source>Redis, watchdog</source>
        <translation>Redis，看门狗</translation>
    </message>
    <message>
        <source>As Redisson: a hash renewed every third of its TTL, with waiters asleep on a channel. It survives long work, but not a pause.</source>
        <translation>与 Redisson 相同：一个哈希，每三分之一 TTL 续期一次，等待者在频道上休眠。经得住长时间处理，经不住暂停。</translation>
    </message>
    <message>
        <source>Redis, queue</source>
        <translation>Redis，队列</translation>
    </message>
    <message>
        <source>First come, first served: the release script hands the lock to the next waiter, which sleeps in BLPOP. A dead holder or waiter costs one TTL.</source>
        <translation>先到先得：释放脚本把锁交给在 BLPOP 中休眠的下一个等待者。持锁者或等待者崩溃，代价是一个 TTL。</translation>
    </message>
    <message>
        <source>Redlock</source>
        <translation>Redlock 红锁</translation>
    </message>
    <message>
        <source>Asks five nodes at once, and holds the lock with three. It survives two lost nodes, but not one that restarts and forgets.</source>
        <translation>同时请求五个节点，得到三个即持锁。经得住两个节点宕机，经不住一个节点重启后失忆。</translation>
    </message>
    <message>
        <source>Redis, atomic script</source>
        <translation>Redis，原子脚本</translation>
    </message>
    <message>
        <source>One script checks the stock and decrements it. No lock was needed.</source>
        <translation>一个脚本检查库存并扣减，根本不需要锁。</translation>
    </message>
    <message>
        <source>ZooKeeper, tutorial</source>
        <translation>ZooKeeper，教程版</translation>
    </message>
    <message>
        <source>One ephemeral znode, with a tutorial&apos;s defects: a latch shared by the process, no second look after the watch, any failure taken for held, and a blind delete. Unlike there, each worker has its own session and the parent exists.</source>
        <translation>一个临时节点，带着教程里的缺陷：进程共用一个闭锁、设置监听后不再检查、任何失败都当作锁被占用、不问归属就删除。与教程不同的是，每个客户端有自己的会话，且父节点已存在。</translation>
    </message>
    <message>
        <source>ZooKeeper, naive queue</source>
        <translation>ZooKeeper，朴素队列</translation>
    </message>
    <message>
        <source>Sequential znodes, where a failed create is simply sent again. A lost reply leaves an orphan that its own worker waits behind.</source>
        <translation>顺序节点，创建失败就原样重发。响应丢失会留下孤儿节点，它自己的客户端排在它后面。</translation>
    </message>
    <message>
        <source>ZooKeeper, hand-off</source>
        <translation>ZooKeeper，直接交接</translation>
    </message>
    <message>
        <source>Ordered, but the holder marks its znode as it deletes it. The successor sees the mark and holds the lock at once, one round trip sooner.</source>
        <translation>有序锁，但持锁者删除节点时会打上标记。后继者看到标记就立即持锁，省去一次往返。</translation>
    </message>
    <message>
        <source>MySQL, lock table</source>
        <translation>MySQL，锁表</translation>
    </message>
    <message>
        <source>INSERTs a row to lock, and DELETEs its own to release. Anyone may remove a row past its expiry. With expiry off, a crash blocks everyone.</source>
        <translation>INSERT 一行来加锁，DELETE 自己的行来释放。过期的行谁都可以删。关闭过期后，一次崩溃会卡住所有人。</translation>
    </message>
    <message>
        <source>MySQL, FOR UPDATE</source>
        <translation>MySQL，FOR UPDATE</translation>
    </message>
    <message>
        <source>Locks the stock&apos;s own row, and COMMIT both sells and releases. A crash frees the row at once; a pause never does.</source>
        <translation>直接锁住库存行，COMMIT 同时完成销售和释放。崩溃会立即释放该行，暂停则永远不会。</translation>
    </message>
    <message>
        <source>MySQL, optimistic</source>
        <translation>MySQL，乐观锁</translation>
    </message>
    <message>
        <source>No lock: the UPDATE applies only if the version is the one that was read, or else it starts over. Retries grow with contention.</source>
        <translation>不加锁：版本号与读到的一致时 UPDATE 才生效，否则从头再来。竞争越激烈，重试越多。</translation>
    </message>
    <message>
        <source>MySQL, GET_LOCK</source>
        <translation>MySQL，GET_LOCK</translation>
    </message>
    <message>
        <source>Waits in GET_LOCK for a named lock. The lock dies with its connection, and the holder is not told.</source>
        <translation>在 GET_LOCK 中等待命名锁。锁随连接消失，而持锁者不会得到通知。</translation>
    </message>
    <message>
        <source>Sold %1, had %2: oversold by %3</source>
        <translation>卖出 %1 件，原有 %2 件：超卖 %3 件</translation>
    </message>
    <message>
        <source>Sold %1, but the stock fell by only %2</source>
        <translation>卖出 %1 件，库存却只减了 %2</translation>
    </message>
    <message>
        <source>Sold %1 of %2, and an update was lost</source>
        <translation>%2 件中卖出 %1 件，丢失了一次更新</translation>
    </message>
    <message>
        <source>Sold %1 of %2, then stuck</source>
        <translation>%2 件中卖出 %1 件，随后卡死</translation>
    </message>
    <message>
        <source>Two workers held the lock at once</source>
        <translation>两个客户端同时持有锁</translation>
    </message>
    <message>
        <source>Sold %1 of %2; the count is in doubt</source>
        <translation>%2 件中卖出 %1 件，计数无法确定</translation>
    </message>
    <message>
        <source>Sold %1 of %2, none lost so far</source>
        <translation>%2 件中卖出 %1 件，暂无丢失</translation>
    </message>
    <message>
        <source>Sold %1 of %2, none lost</source>
        <translation>%2 件中卖出 %1 件，没有丢失</translation>
    </message>
    <message>
        <source>Worker %1 holds the lock. Waiting: %2.</source>
        <translation>客户端 %1 持有锁。等待中：%2。</translation>
    </message>
    <message>
        <source>Worker %1 is paused, and the server still names it as owner. Waiting: %2.</source>
        <translation>客户端 %1 已暂停，服务器仍认定锁属于它。等待中：%2。</translation>
    </message>
    <message>
        <source>Worker %1 died, but the server keeps its lock for about %2 more.</source>
        <translation>客户端 %1 已崩溃，但服务器还会保留它的锁约 %2。</translation>
    </message>
    <message>
        <source>Worker %1 died, and its lock has no expiry.</source>
        <translation>客户端 %1 已崩溃，而它的锁不会过期。</translation>
    </message>
    <message>
        <source>Nobody holds the lock. Waiting: %1.</source>
        <translation>没有人持有锁。等待中：%1。</translation>
    </message>
    <message>
        <source>There is no lock.</source>
        <translation>没有加锁。</translation>
    </message>
    <message>
        <source>The run ended at %1.</source>
        <translation>运行在 %1 结束。</translation>
    </message>
    <message>
        <source>The run ended stuck at %1.</source>
        <translation>运行在 %1 因卡死而结束。</translation>
    </message>
    <message>
        <source>The time limit ended the run at %1.</source>
        <translation>运行在 %1 因达到时限而结束。</translation>
    </message>
    <message>
        <source>The run was stopped at %1.</source>
        <translation>运行在 %1 被停止。</translation>
    </message>
    <message>
        <source>A failure ended the run at %1.</source>
        <translation>运行在 %1 因出错而结束。</translation>
    </message>
    <message>
        <source>The recording was cut short at %1.</source>
        <translation>录像在 %1 中断。</translation>
    </message>
    <message>
        <source>Worker %1 was paused past its TTL, which ran out at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %1 暂停期间，TTL 在 %3 到期，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 was paused past its session, which expired at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %1 暂停期间，会话在 %3 过期，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 was not told when a fault ended its lease at %3, so worker %2 held the lock too.</source>
        <translation>故障在 %3 终止了客户端 %1 的租约，它却不知情，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1&apos;s lock was removed from outside the lab at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %1 的锁在 %3 被实验之外的程序删除，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %4 removed worker %1&apos;s lock at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %4 在 %3 删除了客户端 %1 的锁，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %4 failed to get the lock, then deleted worker %1&apos;s at %3, so worker %2 got in.</source>
        <translation>客户端 %4 加锁失败，却在 %3 删除了客户端 %1 的锁，于是客户端 %2 进来了。</translation>
    </message>
    <message>
        <source>Worker %4 had lost its own lease, then deleted worker %1&apos;s lock at %3, so worker %2 got in.</source>
        <translation>客户端 %4 自己的租约已失，却在 %3 删除了客户端 %1 的锁，于是客户端 %2 进来了。</translation>
    </message>
    <message>
        <source>Worker %1 was cut off until its lease ran out at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %1 一直断网，租约在 %3 到期，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>The server lost worker %1&apos;s lock in a restart or failover at %3, so worker %2 held the lock too.</source>
        <translation>服务器在 %3 的重启或故障转移中丢失了客户端 %1 的锁，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1&apos;s lock went with its connection at %3, and it was not told, so worker %2 held the lock too.</source>
        <translation>客户端 %1 的锁在 %3 随连接消失，它却不知情，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %4 took worker %1&apos;s lock for late at %3 and overwrote it, while worker %1 still held it.</source>
        <translation>客户端 %4 在 %3 认为客户端 %1 的锁已逾期并将其覆盖，而客户端 %1 仍持有它。</translation>
    </message>
    <message>
        <source>Worker %4&apos;s clock was ahead, so at %3 it took worker %1&apos;s lock for late and overwrote it.</source>
        <translation>客户端 %4 的时钟偏快，所以在 %3 误以为客户端 %1 的锁已逾期并将其覆盖。</translation>
    </message>
    <message>
        <source>Workers %1 and %2 are in different processes, and each held its own process&apos;s lock at %3.</source>
        <translation>客户端 %1 和 %2 在不同的进程里，在 %3 各自持有本进程的锁。</translation>
    </message>
    <message>
        <source>Workers %1 and %2 both read %3 and wrote %4, since no lock kept them apart.</source>
        <translation>没有锁把客户端 %1 和 %2 隔开，所以它们都读到 %3、写入 %4。</translation>
    </message>
    <message>
        <source>Worker %2 was paused after reading %3, and wrote %4 from it %5 later. Worker %1 had sold that item meanwhile.</source>
        <translation>客户端 %2 读到 %3 后被暂停，%5 之后据此写入 %4。其间客户端 %1 已卖掉了那件商品。</translation>
    </message>
    <message>
        <source>Worker %1&apos;s write of %2, which was in doubt, landed when the stock was already down to %3.</source>
        <translation>客户端 %1 那次结果不明的写入（%2）生效时，库存已经降到了 %3。</translation>
    </message>
    <message>
        <source>Worker %1 removed worker %2&apos;s lock at %3.</source>
        <translation>客户端 %1 在 %3 删除了客户端 %2 的锁。</translation>
    </message>
    <message>
        <source>Worker %1 died with the lock, which has no expiry, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 持锁时崩溃，而锁不会过期，客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 is paused for good with the lock, which has no expiry, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 持锁时永久暂停，而锁不会过期，客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 left %3 behind and will never remove it, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 遗留了 %3 且永远不会删除它，客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %2 waits behind %3, an orphan that it made itself, and will wait for ever.</source>
        <translation>客户端 %2 排在自己留下的孤儿节点 %3 后面，将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 is cut off for good with the lock, which the server will keep, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 持锁时永久断网，而服务器会一直保留锁，客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>The lock was taken from outside the lab and has no expiry, so worker %2 will wait for ever.</source>
        <translation>锁被实验之外的程序拿走且不会过期，客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>The lock is free, but nothing will wake worker %2.</source>
        <translation>锁是空闲的，但没有什么会唤醒客户端 %2。</translation>
    </message>
    <message>
        <source>Worker %1 has waited %2, while %3 requests that came later were served first.</source>
        <translation>客户端 %1 已等待 %2，其间有 %3 个后来的请求先得到了服务。</translation>
    </message>
    <message>
        <source>Grants that overtook</source>
        <translation>插队获锁的比例</translation>
    </message>
    <message>
        <source>Wake-ups a release</source>
        <translation>每次释放唤醒数</translation>
    </message>
    <message>
        <source>Fewest grants of a worker</source>
        <translation>单个客户端最少获锁次数</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Median wait</source>
        <translation>等待中位数</translation>
    </message>
    <message>
        <source>Commands a request</source>
        <translation>每个请求的命令数</translation>
    </message>
    <message>
        <source>Requests a second</source>
        <translation>每秒请求数</translation>
    </message>
    <message>
        <source>With %1, %2 of grants overtook an earlier request; with %3, %4.</source>
        <translation>%1 有 %2 的获锁插到了更早的请求之前，%3 为 %4。</translation>
    </message>
    <message>
        <source>A release woke %2 workers with %1, and %4 with %3.</source>
        <translation>每次释放，%1 唤醒 %2 个客户端，%3 唤醒 %4 个。</translation>
    </message>
    <message>
        <source>The fewest grants to any worker were %4 with %3, and %2 with %1.</source>
        <translation>单个客户端的最少获锁次数，%3 为 %4，%1 为 %2。</translation>
    </message>
    <message>
        <source>The longest wait was %2 with %1, and %4 with %3.</source>
        <translation>最长等待，%1 为 %2，%3 为 %4。</translation>
    </message>
    <message>
        <source>The median wait was %2 with %1, and %4 with %3.</source>
        <translation>等待中位数，%1 为 %2，%3 为 %4。</translation>
    </message>
    <message>
        <source>A request cost %2 commands with %1, and %4 with %3.</source>
        <translation>每个请求，%1 耗费 %2 条命令，%3 耗费 %4 条。</translation>
    </message>
    <message>
        <source>%1 served %2 requests a second, and %3 served %4.</source>
        <translation>%1 每秒处理 %2 个请求，%3 处理 %4 个。</translation>
    </message>
    <message>
        <source>%1 lost updates in %2 of %3 runs.</source>
        <translation>%1 在 %3 次运行中有 %2 次丢失更新。</translation>
    </message>
    <message>
        <source>%1 had two holders in %2 of %3 runs.</source>
        <translation>%1 在 %3 次运行中有 %2 次出现两个持锁者。</translation>
    </message>
    <message>
        <source>%1 got stuck in %2 of %3 runs.</source>
        <translation>%1 在 %3 次运行中有 %2 次卡死。</translation>
    </message>
    <message>
        <source>No figure differs by more than its spread, or by enough to matter.</source>
        <translation>各项指标的差异都在波动范围内，或小到可以忽略。</translation>
    </message>
    <message>
        <source>Each ran once, so the spread is not known.</source>
        <translation>每个方案只运行了一次，波动范围未知。</translation>
    </message>
    <message>
        <source>That is at %1 = %2.</source>
        <translation>以上是 %1 = %2 时的结果。</translation>
    </message>
    <message>
        <source>From %2 = %3 to %4, wake-ups a release went from %5 to %6 with %1.</source>
        <translation>%2 从 %3 变到 %4 时，%1 的每次释放唤醒数从 %5 变为 %6。</translation>
    </message>
    <message>
        <source>With %1 they showed no clear change, from %5 to %6.</source>
        <translation>%1 则没有明显变化，从 %5 到 %6。</translation>
    </message>
    <message>
        <source>From %2 = %3 to %4, commands a request went from %5 to %6 with %1.</source>
        <translation>%2 从 %3 变到 %4 时，%1 每个请求的命令数从 %5 变为 %6。</translation>
    </message>
    <message>
        <source>sent %1</source>
        <translation>发出 %1</translation>
    </message>
    <message>
        <source>%1 → connection lost, in doubt</source>
        <translation>%1 → 连接丢失，结果不明</translation>
    </message>
    <message>
        <source>%1 → no answer, in doubt</source>
        <translation>%1 → 没有应答，结果不明</translation>
    </message>
    <message>
        <source>%1 → timed out, in doubt</source>
        <translation>%1 → 超时，结果不明</translation>
    </message>
    <message>
        <source>%1 → refused: its fencing token is stale</source>
        <translation>%1 → 被拒绝：防护令牌已过时</translation>
    </message>
    <message>
        <source>connected, in process %1</source>
        <translation>已连接，位于进程 %1</translation>
    </message>
    <message>
        <source>begins request %1</source>
        <translation>开始请求 %1</translation>
    </message>
    <message>
        <source>tries again in %1</source>
        <translation>%1 后重试</translation>
    </message>
    <message>
        <source>waits for %1 to go</source>
        <translation>等待 %1 消失</translation>
    </message>
    <message>
        <source>waits for its turn, at most %1</source>
        <translation>等待轮到自己，最多 %1</translation>
    </message>
    <message>
        <source>waits for its turn</source>
        <translation>等待轮到自己</translation>
    </message>
    <message>
        <source>holds the lock, with token %1</source>
        <translation>持有锁，令牌为 %1</translation>
    </message>
    <message>
        <source>starts over</source>
        <translation>从头再来</translation>
    </message>
    <message>
        <source>cut off from %1</source>
        <translation>与 %1 断开</translation>
    </message>
    <message>
        <source>cut off from all servers</source>
        <translation>与所有服务器断开</translation>
    </message>
    <message>
        <source>reaches all servers again</source>
        <translation>恢复与所有服务器的连通</translation>
    </message>
    <message>
        <source>latency is now %1</source>
        <translation>延迟现为 %1</translation>
    </message>
    <message>
        <source>its clock is now %1 ahead</source>
        <translation>时钟现在快了 %1</translation>
    </message>
    <message>
        <source>its clock is now %1 behind</source>
        <translation>时钟现在慢了 %1</translation>
    </message>
    <message>
        <source>connection dropped</source>
        <translation>连接断开</translation>
    </message>
    <message>
        <source>%1 lost by its server</source>
        <translation>%1 被服务器丢失</translation>
    </message>
    <message>
        <source>%1 went with its connection</source>
        <translation>%1 随连接消失</translation>
    </message>
    <message>
        <source>%1 overwritten</source>
        <translation>%1 被覆盖</translation>
    </message>
    <message>
        <source>watch fired: %1 created</source>
        <translation>监听触发：%1 已创建</translation>
    </message>
    <message>
        <source>told that %1 has released</source>
        <translation>得知 %1 已释放</translation>
    </message>
    <message>
        <source>holds the lock</source>
        <translation>持有锁</translation>
    </message>
    <message>
        <source>works for %1</source>
        <translation>处理 %1</translation>
    </message>
    <message>
        <source>starts to release</source>
        <translation>开始释放</translation>
    </message>
    <message>
        <source>ends its request</source>
        <translation>结束请求</translation>
    </message>
    <message>
        <source>is done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>reaches the step of fault %1</source>
        <translation>到达故障 %1 所在的步骤</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>paused (SIGSTOP)</source>
        <translation>已暂停（SIGSTOP）</translation>
    </message>
    <message>
        <source>resumed</source>
        <translation>已恢复</translation>
    </message>
    <message>
        <source>killed (sockets cut)</source>
        <translation>被杀死（切断套接字）</translation>
    </message>
    <message>
        <source>killed (SIGKILL)</source>
        <translation>被杀死（SIGKILL）</translation>
    </message>
    <message>
        <source>died: its process was killed from outside</source>
        <translation>已崩溃：进程被外部杀死</translation>
    </message>
    <message>
        <source>session opened, timeout %1</source>
        <translation>会话建立，超时 %1</translation>
    </message>
    <message>
        <source>ping answered</source>
        <translation>心跳得到应答</translation>
    </message>
    <message>
        <source>learns that its session has expired</source>
        <translation>得知自己的会话已过期</translation>
    </message>
    <message>
        <source>loses its subscription</source>
        <translation>失去订阅</translation>
    </message>
    <message>
        <source>no notification is on its way</source>
        <translation>没有在途的通知</translation>
    </message>
    <message>
        <source>%1 created for %2</source>
        <translation>为 %2 创建了 %1</translation>
    </message>
    <message>
        <source>%1 now expires in %2</source>
        <translation>%1 将在 %2 后过期</translation>
    </message>
    <message>
        <source>%1 no longer expires</source>
        <translation>%1 不再过期</translation>
    </message>
    <message>
        <source>%1 deleted</source>
        <translation>%1 已删除</translation>
    </message>
    <message>
        <source>%1 expired</source>
        <translation>%1 已过期</translation>
    </message>
    <message>
        <source>%1 expired by a fault</source>
        <translation>%1 因故障而过期</translation>
    </message>
    <message>
        <source>%1 removed from outside the lab</source>
        <translation>%1 被实验之外的程序删除</translation>
    </message>
    <message>
        <source>watches %1</source>
        <translation>监听 %1</translation>
    </message>
    <message>
        <source>watch fired: %1 deleted</source>
        <translation>监听触发：%1 已删除</translation>
    </message>
    <message>
        <source>watch fired: %1 changed</source>
        <translation>监听触发：%1 已改变</translation>
    </message>
    <message>
        <source>the stock is now %1</source>
        <translation>库存现为 %1</translation>
    </message>
    <message>
        <source>the lab reads a stock of %1</source>
        <translation>实验程序读到库存为 %1</translation>
    </message>
    <message>
        <source>the lab finds the lock unchanged</source>
        <translation>实验程序发现锁没有变化</translation>
    </message>
    <message>
        <source>fault: %1</source>
        <translation>故障：%1</translation>
    </message>
    <message>
        <source>fault: %1 for %2</source>
        <translation>故障：%1，持续 %2</translation>
    </message>
    <message>
        <source>fault: %1 found nothing to hit</source>
        <translation>故障：%1 没有可作用的对象</translation>
    </message>
    <message>
        <source>its TTL ran out at %1</source>
        <translation>它的 TTL 在 %1 到期</translation>
    </message>
    <message>
        <source>its session expired at %1</source>
        <translation>它的会话在 %1 过期</translation>
    </message>
    <message>
        <source>was paused</source>
        <translation>被暂停了</translation>
    </message>
    <message>
        <source>was cut off</source>
        <translation>被网络分区隔开了</translation>
    </message>
    <message>
        <source>was slowed by a delay</source>
        <translation>被延迟拖慢了</translation>
    </message>
    <message>
        <source>was held up by a lost call</source>
        <translation>因一次调用丢失而耽搁了</translation>
    </message>
    <message>
        <source>died</source>
        <translation>死了</translation>
    </message>
    <message>
        <source>is paused for good</source>
        <translation>被永久暂停了</translation>
    </message>
    <message>
        <source>is cut off for good</source>
        <translation>被永久隔开了</translation>
    </message>
    <message>
        <source>Workers %1 and %2 both held the lock at %3. The cause is unknown.</source>
        <translation>客户端 %1 和 %2 在 %3 同时持有锁。原因未知。</translation>
    </message>
    <message>
        <source>Worker %1&apos;s clock was behind when it set its deadline, so at %3 worker %4 took its lock for late and overwrote it.</source>
        <translation>客户端 %1 设置截止时间时时钟偏慢，于是在 %3，客户端 %4 以为它的锁已超时，把锁覆盖了。</translation>
    </message>
    <message>
        <source>Worker %1 was still at work when %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 还在处理，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1, with a latency of %5, was still at work when %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 的延迟为 %5，它还在处理，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 had not yet learnt of its grant when %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 还不知道自己拿到了锁，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 needed longer than its TTL, which ran out at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %1 需要的时间超过了它的 TTL，TTL 在 %3 到期，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1, with a latency of %5, could not renew its lock before %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 的延迟为 %5，没来得及续期，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 %5, and had not finished when %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 %5，还没做完，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 had not finished when %4, and then %5, so worker %2 held the lock too.</source>
        <translation>客户端 %1 还没做完，%4，随后它又%5，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Workers %1 and %2 both read %3 and wrote %4.</source>
        <translation>客户端 %1 和 %2 都读到 %3，都写入 %4。</translation>
    </message>
    <message>
        <source>Worker %1 %2 between its read and its write.</source>
        <translation>客户端 %1 在读和写之间%2。</translation>
    </message>
    <message>
        <source>Fencing let both through, since the server had lost its counter in a restart or failover, and gave both the token %1.</source>
        <translation>防护令牌把两次写入都放行了，因为服务器在重启或故障转移中丢了计数器，给两者发了同一个令牌 %1。</translation>
    </message>
    <message>
        <source>Worker %1 is cut off from the stock for good while it holds the mutex, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 持有互斥锁时与库存永久隔开了，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 %4 in the queue, and its place %3 has no expiry, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 在排队时%4，而它的位置 %3 不会过期，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 %4 in the queue, and the lock has passed to it with no expiry, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 在排队时%4，而锁已传给它且不会过期，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 died behind a partition. The server has not heard, and keeps the lock for it, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 在网络分区后面死了。服务器并不知情，仍为它保留着锁，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 is cut off from the stock for good, but goes on renewing its lock, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 与库存永久隔开了，却还在为锁续期，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>It was restarted, and waits behind what its earlier life left.</source>
        <translation>它重启了，正排在自己上一次运行留下的东西后面。</translation>
    </message>
    <message>
        <source>A failover brought back worker %1&apos;s old lock, which has no expiry, so worker %2 will wait for ever.</source>
        <translation>故障转移带回了客户端 %1 的旧锁，而它不会过期，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 %4, and has left keys with no expiry. Too few nodes are left for a majority, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 %4，留下了不会过期的键。剩下的节点凑不够多数，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>Worker %1 has left keys with no expiry. Too few nodes are left for a majority, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 留下了不会过期的键。剩下的节点凑不够多数，所以客户端 %2 将永远等下去。</translation>
    </message>
    <message>
        <source>The lock has passed to one of workers %1, who will never answer, so worker %2 will wait for ever. Which of them has it is unknown.</source>
        <translation>锁已传给客户端 %1 中的一个，而它们永远不会应答，所以客户端 %2 将永远等下去。具体是哪一个未知。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and was paused.</source>
        <translation>客户端 %1 已等了 %2，并处于暂停中。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and was cut off from the lock&apos;s server.</source>
        <translation>客户端 %1 已等了 %2，并与锁服务器隔开了。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2. Its calls timed out after %3.</source>
        <translation>客户端 %1 已等了 %2。它的调用在 %3 后超时。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2. Its calls timed out after %3, and its latency is %4 each way.</source>
        <translation>客户端 %1 已等了 %2。它的调用在 %3 后超时，而它的单程延迟是 %4。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2. It won a majority, but gave it back, with too little of the TTL left.</source>
        <translation>客户端 %1 已等了 %2。它赢得了多数，但 TTL 所剩太少，又还了回去。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and worker %3 held the lock.</source>
        <translation>客户端 %1 已等了 %2，锁由客户端 %3 持有。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and the lock was with worker %3, which was paused.</source>
        <translation>客户端 %1 已等了 %2，锁在被暂停的客户端 %3 手里。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and the server still kept the lock for worker %3, which had died.</source>
        <translation>客户端 %1 已等了 %2，服务器仍为已死的客户端 %3 保留着锁。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and the server named worker %3 as the owner.</source>
        <translation>客户端 %1 已等了 %2，服务器认定锁属于客户端 %3。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and the lock was taken from outside the lab.</source>
        <translation>客户端 %1 已等了 %2，锁被实验台之外的人拿走了。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2. Nobody held the lock, and its call at the step %3 had no answer yet.</source>
        <translation>客户端 %1 已等了 %2。没有人持有锁，它在 %3 这一步的调用还没有应答。</translation>
    </message>
    <message>
        <source>Worker %1 had waited %2, and nobody held the lock.</source>
        <translation>客户端 %1 已等了 %2，没有人持有锁。</translation>
    </message>
    <message>
        <source>Fault %1 (%2) never fired, since the run ended before %3.</source>
        <translation>故障 %1（%2）从未触发，因为运行在 %3 之前就结束了。</translation>
    </message>
    <message>
        <source>Fault %1 (%2) never fired, since worker %3 did not reach its step.</source>
        <translation>故障 %1（%2）从未触发，因为客户端 %3 没有走到那一步。</translation>
    </message>
    <message>
        <source>Fault %1 (%2) had nothing to hit at %3.</source>
        <translation>故障 %1（%2）在 %3 没有可作用的对象。</translation>
    </message>
    <message>
        <source>Process %1 acquired the lock again at index %2, with no release between. The lock may be re-entrant, but the model that judges it is not.</source>
        <translation>进程 %1 在索引 %2 处再次获取了锁，中间没有释放。这把锁也许是可重入的，但用来判定的模型不是。</translation>
    </message>
    <message>
        <source>A fault missed %1 in %2 of %3 runs.</source>
        <translation>在 %3 次运行中，有 %2 次某个故障没有击中 %1。</translation>
    </message>
    <message>
        <source>%1 → rolled back, after a deadlock or a long wait</source>
        <translation>%1 → 已回滚，因为死锁或等待过久</translation>
    </message>
    <message>
        <source>%1 → not applied: the server is busy</source>
        <translation>%1 → 未执行：服务器正忙</translation>
    </message>
    <message>
        <source>Worker %1 was not told when its lock was deleted by hand at %3, so worker %2 got in.</source>
        <translation>客户端 %1 的锁在 %3 被手动删除，而它并不知情，于是客户端 %2 进来了。</translation>
    </message>
    <message>
        <source>%1 deleted by hand</source>
        <translation>%1 被手动删除</translation>
    </message>
    <message>
        <source>%1 has gone</source>
        <translation>%1 已不在</translation>
    </message>
    <message>
        <source>%1 is there</source>
        <translation>%1 已存在</translation>
    </message>
    <message>
        <source>%1 is now %2</source>
        <translation>%1 现在是 %2</translation>
    </message>
    <message>
        <source>watch fired: the children of %1 have changed</source>
        <translation>监听触发：%1 的子节点已改变</translation>
    </message>
    <message>
        <source>Lock %1: %2</source>
        <translation>锁 %1：%2</translation>
    </message>
    <message>
        <source>abandoned its request</source>
        <translation>丢弃了请求</translation>
    </message>
    <message>
        <source>Worker %1 was waiting for %5 when %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 还在等待 %5 时，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %1 was waiting to take the lock again when %4, so worker %2 held the lock too.</source>
        <translation>客户端 %1 还在等待再次获取这把锁时，%4，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>The server lost its count of permits in a restart or failover at %3, so workers %1 and %2 both got in.</source>
        <translation>服务器在 %3 的重启或故障转移中丢失了许可计数，于是客户端 %1 和 %2 都进来了。</translation>
    </message>
    <message>
        <source>%1 workers held %2 permits.</source>
        <translation>%1 个客户端同时持有许可，而许可只有 %2 个。</translation>
    </message>
    <message>
        <source>Worker %1 took %3 and worker %2 took %4, so no lock kept them apart.</source>
        <translation>客户端 %1 拿的是 %3，客户端 %2 拿的是 %4，没有哪把锁把它们隔开。</translation>
    </message>
    <message>
        <source>Worker %1 had released the lock before it committed, and worker %2 got in.</source>
        <translation>客户端 %1 在提交之前就释放了锁，客户端 %2 随即进入。</translation>
    </message>
    <message>
        <source>Worker %1 read %3 and then %4, which worker %2 had written meanwhile.</source>
        <translation>客户端 %1 先读到 %3，后读到 %4，后者是客户端 %2 在此期间写入的。</translation>
    </message>
    <message>
        <source>No lock kept them apart.</source>
        <translation>没有锁把它们隔开。</translation>
    </message>
    <message>
        <source>Worker %1 abandoned its request with no release, and nothing will end its hold, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 丢弃了请求却没有释放，也没有什么会收回它的锁，因此客户端 %2 将永远等待。</translation>
    </message>
    <message>
        <source>Worker %1 abandoned its request with no release, and its session lives on, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 丢弃了请求却没有释放，而它的会话仍然有效，因此客户端 %2 将永远等待。</translation>
    </message>
    <message>
        <source>Worker %1 abandoned its request with no release, but goes on renewing its lock, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 丢弃了请求却没有释放，还在不断为锁续期，因此客户端 %2 将永远等待。</translation>
    </message>
    <message>
        <source>Worker %1 %4 with its sale uncommitted, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 %4，它的交易尚未提交，因此客户端 %2 将永远等待。</translation>
    </message>
    <message>
        <source>Nothing will break that, so worker %1 will wait for ever.</source>
        <translation>没有什么能打破它，因此客户端 %1 将永远等待。</translation>
    </message>
    <message>
        <source>Worker %1 will never give its permit back, and the count does not say whose it is, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 永远不会归还许可，计数也不记录许可属于谁，因此客户端 %2 将永远等待。</translation>
    </message>
    <message>
        <source>Workers %1 will never give their permits back, and the count does not say whose they are, so worker %2 will wait for ever.</source>
        <translation>客户端 %1 永远不会归还许可，计数也不记录许可属于谁，因此客户端 %2 将永远等待。</translation>
    </message>
    <message>
        <source>Worker %2 will wait for ever. The cause is unknown.</source>
        <translation>客户端 %2 将永远等待。原因未知。</translation>
    </message>
    <message>
        <source>Deadlock: %1.</source>
        <translation>死锁：%1。</translation>
    </message>
    <message>
        <source>Deadlock: worker %1 waits for %2, which it holds itself.</source>
        <translation>死锁：客户端 %1 在等待 %2，而持有者正是它自己。</translation>
    </message>
    <message>
        <source>worker %1 waits for %2, which worker %3 holds</source>
        <translation>客户端 %1 等待由客户端 %3 持有的 %2</translation>
    </message>
    <message>
        <source>worker %1 waits for %2 behind worker %3, a writer</source>
        <translation>客户端 %1 排在写者客户端 %3 之后等待 %2</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>%1; and so on through %2 more workers</source>
        <translation>%1；如此再经过 %2 个客户端</translation>
    </message>
    <message>
        <source>the lock</source>
        <translation>这把锁</translation>
    </message>
    <message>
        <source>Redis, read/write</source>
        <translation>Redis，读写锁</translation>
    </message>
    <message>
        <source>A lease for each reader or for the one writer, in order of arrival. No new reader passes a waiting writer, and a dead reader costs only its own lease.</source>
        <translation>按到达顺序，给每个读者或唯一的写者一份租约。新读者不会越过等待中的写者，读者崩溃只耽误它自己的租约。</translation>
    </message>
    <message>
        <source>Redis, readers first</source>
        <translation>Redis，读者优先</translation>
    </message>
    <message>
        <source>A reader joins other readers whoever is waiting, and all poll. Readers that overlap keep a writer out for as long as they come.</source>
        <translation>不管谁在等待，读者都能加入其他读者，所有人都靠轮询。只要读者前后重叠，写者就进不来。</translation>
    </message>
    <message>
        <source>Redis, semaphore</source>
        <translation>Redis，信号量</translation>
    </message>
    <message>
        <source>A sorted set of holders, each with a lease on the server&apos;s clock. A dead holder&apos;s permit comes back when its lease ends.</source>
        <translation>用有序集合记录持有者，每人一份按服务器时钟计算的租约。持有者崩溃后，许可在租约到期时归还。</translation>
    </message>
    <message>
        <source>Redis, counter of permits</source>
        <translation>Redis，许可计数器</translation>
    </message>
    <message>
        <source>Counts the free permits down and up. The server does not know who has them, so a dead holder&apos;s permit never comes back.</source>
        <translation>对空闲许可的数量做加减。服务器不知道许可在谁手里，所以崩溃者的许可永远不会归还。</translation>
    </message>
    <message>
        <source>ZooKeeper, read/write</source>
        <translation>ZooKeeper，读写锁</translation>
    </message>
    <message>
        <source>Sequential znodes. A reader watches the last writer ahead of it, and a writer the node just ahead. Readers share, and none passes a writer.</source>
        <translation>顺序节点。读者监听排在它前面的最后一个写者，写者监听紧挨着的前一个节点。读者可以共享，但不会越过写者。</translation>
    </message>
    <message>
        <source>ZooKeeper, semaphore</source>
        <translation>ZooKeeper，信号量</translation>
    </message>
    <message>
        <source>Sequential znodes, of which the first few hold. A waiter watches as many nodes ahead of it as there are permits.</source>
        <translation>顺序节点，排在最前面的几个持有许可。有多少个许可，等待者就监听它前面的多少个节点。</translation>
    </message>
    <message>
        <source>Served %1, then stuck</source>
        <translation>服务了 %1 个请求后卡死</translation>
    </message>
    <message>
        <source>Served %1</source>
        <translation>已服务 %1 个请求</translation>
    </message>
    <message>
        <source>More holders than permits</source>
        <translation>持有者多于许可</translation>
    </message>
    <message>
        <source>The stock changed under a reader</source>
        <translation>库存在读者持锁期间变了</translation>
    </message>
    <message>
        <source>Free permits: %1 of %2. Waiting: %3.</source>
        <translation>空闲许可：%1 / %2。等待中：%3。</translation>
    </message>
    <message>
        <source>Readers that hold the lock: %1. Waiting: %2.</source>
        <translation>持锁的读者：%1。等待中：%2。</translation>
    </message>
    <message>
        <source>Locks held: %1 of %2. Waiting: %3.</source>
        <translation>被持有的锁：%1 / %2。等待中：%3。</translation>
    </message>
    <message>
        <source>%1 had more holders than permits in %2 of %3 runs.</source>
        <translation>%1 在 %3 次运行中有 %2 次持有者多于许可。</translation>
    </message>
    <message>
        <source>%1 let the stock change under a reader in %2 of %3 runs.</source>
        <translation>%1 在 %3 次运行中有 %2 次让库存在读者持锁期间发生变化。</translation>
    </message>
    <message>
        <source>With %1, requests gave up in %2 of %3 runs.</source>
        <translation>使用 %1 时，%3 次运行中有 %2 次出现请求放弃等待。</translation>
    </message>
    <message>
        <source>%1 had a deadlock in %2 of %3 runs.</source>
        <translation>%1 在 %3 次运行中有 %2 次出现死锁。</translation>
    </message>
    <message>
        <source>holds %1</source>
        <translation>持有 %1</translation>
    </message>
    <message>
        <source>holds the lock, to read</source>
        <translation>持有锁，用于读取</translation>
    </message>
    <message>
        <source>holds %1, to read</source>
        <translation>持有 %1，用于读取</translation>
    </message>
    <message>
        <source>begins request %1, and asks for %2</source>
        <translation>开始请求 %1，申请 %2</translation>
    </message>
    <message>
        <source>asks for %2, as %1</source>
        <translation>以 %1 的身份申请 %2</translation>
    </message>
    <message>
        <source>asks for the lock again, as %1</source>
        <translation>以 %1 的身份再次申请锁</translation>
    </message>
    <message>
        <source>gives up</source>
        <translation>放弃等待</translation>
    </message>
    <message>
        <source>gives up on %1</source>
        <translation>放弃等待 %1</translation>
    </message>
    <message>
        <source>has done its work</source>
        <translation>完成了工作</translation>
    </message>
    <message>
        <source>abandons its request, with no release</source>
        <translation>丢弃请求，没有释放</translation>
    </message>
    <message>
        <source>starts to release %1</source>
        <translation>开始释放 %1</translation>
    </message>
    <message>
        <source>The script let worker %2 in at %3, while worker %1 held the lock. The lab cannot tell why.</source>
        <translation>客户端 %1 持有锁期间，脚本在 %3 放客户端 %2 进入。无法判断原因。</translation>
    </message>
    <message>
        <source>Worker %4 overwrote worker %1&apos;s lock at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %4 在 %3 覆盖了客户端 %1 的锁，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>Worker %4 had shortened worker %1&apos;s TTL, which ran out at %3, so worker %2 held the lock too.</source>
        <translation>客户端 %4 缩短了客户端 %1 的 TTL，它在 %3 到期，于是客户端 %2 也持有了锁。</translation>
    </message>
    <message>
        <source>A script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>A lock of your own, in Lua.</source>
        <translation>用 Lua 写的你自己的锁。</translation>
    </message>
    <message>
        <source>Served %1 of %2. The longest stall was %3.</source>
        <translation>完成了 %2 个请求中的 %1 个。最长停顿 %3。</translation>
    </message>
    <message>
        <source>Served %1 of %2, and had not finished at the time limit.</source>
        <translation>完成了 %2 个请求中的 %1 个，到时间上限时仍未结束。</translation>
    </message>
    <message>
        <source>Two workers held the lock, and the stock survived.</source>
        <translation>两个客户端同时持有锁，库存没有出错。</translation>
    </message>
    <message>
        <source>Two workers held the lock, and the stock did not survive.</source>
        <translation>两个客户端同时持有锁，库存出错了。</translation>
    </message>
    <message>
        <source>Expected %1, and found %2.</source>
        <translation>应为 %1，实际是 %2。</translation>
    </message>
    <message>
        <source>The run had not finished at its time limit.</source>
        <translation>到时间上限时，运行仍未结束。</translation>
    </message>
    <message>
        <source>The lock refused a worker while it was free.</source>
        <translation>锁空闲时却拒绝了一个客户端。</translation>
    </message>
    <message>
        <source>is told that its lock has gone, and stops</source>
        <translation>得知锁已丢失，于是停止</translation>
    </message>
    <message>
        <source>prints: %1</source>
        <translation>输出：%1</translation>
    </message>
    <message>
        <source>message on %1: %2</source>
        <translation>%1 上的消息：%2</translation>
    </message>
    <message>
        <source>waits for its move</source>
        <translation>等待轮到它</translation>
    </message>
    <message>
        <source>Move %1 could not be made, so from there the workers ran free.</source>
        <translation>第 %1 步无法执行，此后各客户端自行运行。</translation>
    </message>
    <message>
        <source>The bounds: %1 workers with one request each, and no fault.</source>
        <translation>范围：%1 个客户端，各一个请求，没有故障。</translation>
    </message>
    <message>
        <source>The bounds: %1 workers with one request each, and at most %2 of the faults %3.</source>
        <translation>范围：%1 个客户端，各一个请求，最多 %2 次故障（%3）。</translation>
    </message>
    <message>
        <source>The scenario&apos;s own times and faults are left out. Time passes only when nothing else can move, and until then a waiter polls at most %1 times after a change, and the waiters twice more in vain.</source>
        <translation>不考虑场景自己的时间和故障。只有谁都动不了时，时间才流逝；在此之前，每个等待者在有变化后最多轮询 %1 次，所有等待者另有两次空轮询。</translation>
    </message>
    <message>
        <source>Random numbers and the order of a listing come from the seed.</source>
        <translation>随机数和子节点的列出顺序由种子决定。</translation>
    </message>
    <message>
        <source>Every order was tried, in %1 states, and none shows a flaw.</source>
        <translation>已尝试所有顺序，共 %1 个状态，都没有缺陷。</translation>
    </message>
    <message>
        <source>Found by trying every order, within %1 states.</source>
        <translation>通过尝试所有顺序，在 %1 个状态内找到。</translation>
    </message>
    <message>
        <source>Incomplete: the search of all orders reached its memory cap after %1 states.</source>
        <translation>不完整：穷举搜索在 %1 个状态后达到了内存上限。</translation>
    </message>
    <message>
        <source>Incomplete: in some orders a worker never came to rest, and the search left them after %1 states.</source>
        <translation>不完整：某些顺序中有客户端始终停不下来，搜索在 %1 个状态后放弃了它们。</translation>
    </message>
    <message>
        <source>Incomplete: of some of the %1 states, the search cannot tell whether they show a flaw.</source>
        <translation>不完整：%1 个状态中有一些无法判断是否有缺陷。</translation>
    </message>
    <message>
        <source>A worker waited %1 for a lock that nobody held, though nobody had died.</source>
        <translation>没有谁死亡，却有客户端为一把无人持有的锁等了 %1。</translation>
    </message>
    <message>
        <source>Found by sampling, within %1 timed runs.</source>
        <translation>通过抽样，在 %1 次计时运行内找到。</translation>
    </message>
    <message>
        <source>Sampling %1 timed runs found nothing, which is no proof.</source>
        <translation>抽样的 %1 次计时运行没有发现问题，但这不是证明。</translation>
    </message>
    <message>
        <source>Only a sample of orders was tried, which is no proof.</source>
        <translation>只抽样尝试了部分顺序，这不是证明。</translation>
    </message>
    <message>
        <source>Found in a sample of orders.</source>
        <translation>在抽样的顺序中找到。</translation>
    </message>
    <message>
        <source>Every order of the first few workers was tried, with at most one fault.</source>
        <translation>已尝试前几个客户端在最多一次故障下的所有顺序。</translation>
    </message>
    <message>
        <source>Found by trying every order.</source>
        <translation>通过尝试所有顺序找到。</translation>
    </message>
    <message>
        <source>The library let worker %2 in at %3, while worker %1 held the lock. The lab cannot tell why.</source>
        <translation>客户端 %1 持有锁时，库在 %3 放入了客户端 %2。实验台无法判断原因。</translation>
    </message>
    <message>
        <source>Workers %1 wait for each other: each watches a znode of the next, so none will be woken.</source>
        <translation>客户端 %1 互相等待：每个都监听下一个的 znode，所以谁也不会被唤醒。</translation>
    </message>
    <message>
        <source>Worker %2&apos;s driver has not answered “%3”, though no entry has come or gone for a whole lease. The cause is unknown.</source>
        <translation>整整一个租约内没有任何条目出现或消失，客户端 %2 的驱动程序仍未应答“%3”。原因未知。</translation>
    </message>
    <message>
        <source>Worker %1&apos;s library threw at %2: %3</source>
        <translation>客户端 %1 的库在 %2 抛出异常：%3</translation>
    </message>
    <message>
        <source>Worker %1&apos;s driver ended at %2: %3</source>
        <translation>客户端 %1 的驱动程序在 %2 结束：%3</translation>
    </message>
    <message>
        <source>Library: redis-py</source>
        <translation>库：redis-py</translation>
    </message>
    <message>
        <source>The Lock of Python&apos;s Redis client, which polls SET NX PX. Live only.</source>
        <translation>Python 的 Redis 客户端库中的 Lock，轮询 SET NX PX。只能实际运行。</translation>
    </message>
    <message>
        <source>Library: node-redlock</source>
        <translation>库：node-redlock</translation>
    </message>
    <message>
        <source>Redlock for Node.js on one Redis, which rejects a grant that comes too late. Live only.</source>
        <translation>Node.js 的 Redlock，只用一个 Redis，会拒绝来得太晚的授予。只能实际运行。</translation>
    </message>
    <message>
        <source>Library: redis-semaphore</source>
        <translation>库：redis-semaphore</translation>
    </message>
    <message>
        <source>A mutex and a semaphore for Node.js, which poll and renew their lease. Live only.</source>
        <translation>Node.js 的互斥锁和信号量，会轮询并续租。只能实际运行。</translation>
    </message>
    <message>
        <source>Library: Redisson</source>
        <translation>库：Redisson</translation>
    </message>
    <message>
        <source>Java&apos;s re-entrant locks on Redis, with a watchdog and waiters that subscribe. Live only.</source>
        <translation>Java 在 Redis 上的可重入锁，带看门狗，等待者会订阅。只能实际运行。</translation>
    </message>
    <message>
        <source>Library: Curator</source>
        <translation>库：Curator</translation>
    </message>
    <message>
        <source>Apache Curator&apos;s re-entrant locks and its semaphore, in Java. Live only.</source>
        <translation>Apache Curator 的可重入锁和信号量，用 Java 编写。只能实际运行。</translation>
    </message>
    <message>
        <source>Library: kazoo</source>
        <translation>库：kazoo</translation>
    </message>
    <message>
        <source>The locks and the semaphore of Python&apos;s ZooKeeper client. Live only.</source>
        <translation>Python 的 ZooKeeper 客户端库中的锁和信号量。只能实际运行。</translation>
    </message>
    <message>
        <source>Your library, on Redis</source>
        <translation>你的库（Redis）</translation>
    </message>
    <message>
        <source>Any Redis lock library, in a driver of your own. Live only.</source>
        <translation>任何 Redis 锁库，放在你自己的驱动程序中。只能实际运行。</translation>
    </message>
    <message>
        <source>Your library, on ZooKeeper</source>
        <translation>你的库（ZooKeeper）</translation>
    </message>
    <message>
        <source>Any ZooKeeper lock library, in a driver of your own. Live only.</source>
        <translation>任何 ZooKeeper 锁库，放在你自己的驱动程序中。只能实际运行。</translation>
    </message>
    <message>
        <source>waits inside its library</source>
        <translation>在库中等待</translation>
    </message>
    <message>
        <source>its library throws: %1</source>
        <translation>它的库抛出异常：%1</translation>
    </message>
    <message>
        <source>its driver ends: %1</source>
        <translation>它的驱动程序结束：%1</translation>
    </message>
</context>
<context>
    <name>locklab::ui::AuditDialog</name>
    <message>
        <source>Audit of %1</source>
        <translation>%1 的体检</translation>
    </message>
    <message>
        <source>Contention</source>
        <translation>争用</translation>
    </message>
    <message>
        <source>A waiter gives up</source>
        <translation>等待者放弃等待</translation>
    </message>
    <message>
        <source>Holder killed</source>
        <translation>持有者被杀</translation>
    </message>
    <message>
        <source>Waiter killed</source>
        <translation>等待者被杀</translation>
    </message>
    <message>
        <source>Waiter expired</source>
        <translation>等待者过期</translation>
    </message>
    <message>
        <source>Request lost</source>
        <translation>请求丢失</translation>
    </message>
    <message>
        <source>Reply lost</source>
        <translation>应答丢失</translation>
    </message>
    <message>
        <source>Holder paused</source>
        <translation>持有者暂停</translation>
    </message>
    <message>
        <source>Late grant</source>
        <translation>授予迟到</translation>
    </message>
    <message>
        <source>ok</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>slow</source>
        <translation>缓慢</translation>
    </message>
    <message>
        <source>error</source>
        <translation>出错</translation>
    </message>
    <message>
        <source>violated</source>
        <translation>违反</translation>
    </message>
    <message>
        <source>inherent</source>
        <translation>固有</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>经过</translation>
    </message>
    <message>
        <source>Open this run</source>
        <translation>打开这次运行</translation>
    </message>
    <message>
        <source>Save as HTML…</source>
        <translation>保存为 HTML…</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>保存为 CSV…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Auditing…</source>
        <translation>正在体检…</translation>
    </message>
    <message>
        <source>Every order</source>
        <translation>所有顺序</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>locklab::ui::Branches</name>
    <message>
        <source>Fork %1, at %2</source>
        <translation>分支 %1，始于 %2</translation>
    </message>
    <message>
        <source>First branch</source>
        <translation>最初的分支</translation>
    </message>
    <message>
        <source>%1, with another past</source>
        <translation>%1，过去不同</translation>
    </message>
    <message>
        <source>This fork does not share the past of the run that it was made from. Played again from 0, it went another way at %1, perhaps because another version of LockLab made the recording.</source>
        <translation>这个分支与它所源自的运行没有共同的过去。从 0 重放时，它在 %1 走上了另一条路，也许是因为录像出自另一个版本的 LockLab。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::BugMenu</name>
    <message>
        <source>In timing alone</source>
        <translation>只改变时序</translation>
    </message>
    <message>
        <source>With crashes</source>
        <translation>加入崩溃</translation>
    </message>
    <message>
        <source>With pauses</source>
        <translation>加入暂停</translation>
    </message>
    <message>
        <source>With lost requests and replies</source>
        <translation>加入请求和响应丢失</translation>
    </message>
    <message>
        <source>With all of these</source>
        <translation>加入以上全部</translation>
    </message>
    <message>
        <source>Looking for a bug…</source>
        <translation>正在寻找缺陷…</translation>
    </message>
    <message>
        <source>Find a bug</source>
        <translation>寻找缺陷</translation>
    </message>
    <message>
        <source>It hangs on fine timing, so live servers may not show it every time.</source>
        <translation>它依赖精细的时序，在真实服务器上未必每次都出现。</translation>
    </message>
    <message>
        <source>Simulate it</source>
        <translation>模拟运行</translation>
    </message>
    <message>
        <source>Run it live</source>
        <translation>实机运行</translation>
    </message>
    <message>
        <source>Audit: a fixed battery of faults</source>
        <translation>体检：一组固定的故障</translation>
    </message>
    <message>
        <source>You are the scheduler</source>
        <translation>你来当调度器</translation>
    </message>
    <message>
        <source>A violation of %1 was found.</source>
        <translation>发现违反了 %1。</translation>
    </message>
    <message>
        <source>Workers: %1. Moves: %2.</source>
        <translation>客户端：%1。步数：%2。</translation>
    </message>
    <message>
        <source>Workers: %1. Faults: %2.</source>
        <translation>客户端：%1。故障：%2。</translation>
    </message>
    <message>
        <source>Running it replaces the scenario in the form.</source>
        <translation>运行它会替换表单中的场景。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::CodeEditor</name>
    <message>
        <source>The code</source>
        <translation>代码</translation>
    </message>
</context>
<context>
    <name>locklab::ui::ComparePage</name>
    <message>
        <source>▶ Compare</source>
        <translation>▶ 对比</translation>
    </message>
    <message>
        <source>Which value of the sweep to show</source>
        <translation>显示扫描的哪个取值</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进展</translation>
    </message>
    <message>
        <source>◀ Lab</source>
        <translation>◀ 实验台</translation>
    </message>
    <message>
        <source>Back to the lab</source>
        <translation>返回实验台</translation>
    </message>
    <message>
        <source>Run the recipes one after another, or cancel that</source>
        <translation>依次运行各方案，或取消</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Table of figures (CSV)…</source>
        <translation>指标表格（CSV）…</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Recipes</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>■ Cancel</source>
        <translation>■ 取消</translation>
    </message>
    <message>
        <source>The recipes run one after another, so that they do not disturb each other.

%1</source>
        <translation>各方案依次运行，以免互相干扰。

%1</translation>
    </message>
    <message>
        <source>Choose two or more recipes, then press Compare.</source>
        <translation>选择两个或更多方案，然后按“对比”。</translation>
    </message>
    <message>
        <source>Charts by %1; runs at %2</source>
        <translation>图表按 %1；运行取 %2</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Present on a projector</source>
        <translation>投影演示</translation>
    </message>
    <message>
        <source>Slides (PDF)…</source>
        <translation>幻灯片（PDF）…</translation>
    </message>
    <message>
        <source>Player for a browser (HTML)…</source>
        <translation>浏览器播放器（HTML）…</translation>
    </message>
    <message>
        <source>Poster (PNG)…</source>
        <translation>海报（PNG）…</translation>
    </message>
    <message>
        <source>Poster (SVG)…</source>
        <translation>海报（SVG）…</translation>
    </message>
</context>
<context>
    <name>locklab::ui::CompareShow</name>
    <message>
        <source>Go on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Play or pause the playback</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Blank the screen, or show it again</source>
        <translation>黑屏，或恢复显示</translation>
    </message>
    <message>
        <source>Leave the projector</source>
        <translation>退出投影</translation>
    </message>
</context>
<context>
    <name>locklab::ui::EventLog</name>
    <message>
        <source>Whose events to show</source>
        <translation>显示谁的事件</translation>
    </message>
    <message>
        <source>Which events to show</source>
        <translation>显示哪些事件</translation>
    </message>
    <message>
        <source>Main events</source>
        <translation>主要事件</translation>
    </message>
    <message>
        <source>All calls</source>
        <translation>所有调用</translation>
    </message>
    <message>
        <source>Watches</source>
        <translation>监听</translation>
    </message>
    <message>
        <source>Faults</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All workers</source>
        <translation>所有客户端</translation>
    </message>
    <message>
        <source>%1  lost update</source>
        <translation>%1  丢失更新</translation>
    </message>
    <message>
        <source>Each call to a server will be listed here, with its answer.</source>
        <translation>对服务器的每次调用及其应答都会列在这里。</translation>
    </message>
    <message>
        <source>No event passes this filter.</source>
        <translation>没有符合筛选条件的事件。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::ExportMenu</name>
    <message>
        <source>The whole run</source>
        <translation>整个运行</translation>
    </message>
    <message>
        <source>Copy picture</source>
        <translation>复制图片</translation>
    </message>
    <message>
        <source>Picture (PNG)…</source>
        <translation>图片（PNG）…</translation>
    </message>
    <message>
        <source>Picture (SVG)…</source>
        <translation>图片（SVG）…</translation>
    </message>
    <message>
        <source>Picture (PDF)…</source>
        <translation>图片（PDF）…</translation>
    </message>
    <message>
        <source>Slides, a page a step (PDF)…</source>
        <translation>幻灯片，每步一页（PDF）…</translation>
    </message>
    <message>
        <source>Player for a browser (HTML)…</source>
        <translation>浏览器播放器（HTML）…</translation>
    </message>
    <message>
        <source>Trace for Perfetto (JSON)…</source>
        <translation>Perfetto 跟踪文件（JSON）…</translation>
    </message>
    <message>
        <source>Table of events (CSV)…</source>
        <translation>事件表格（CSV）…</translation>
    </message>
    <message>
        <source>Jepsen history (EDN)…</source>
        <translation>Jepsen 历史（EDN）…</translation>
    </message>
    <message>
        <source>Only what is in view: %1 to %2</source>
        <translation>仅当前可见部分：%1 到 %2</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
</context>
<context>
    <name>locklab::ui::FaultBar</name>
    <message>
        <source>Holder:</source>
        <translation>持锁者：</translation>
    </message>
    <message>
        <source>✕ Kill</source>
        <translation>✕ 杀死</translation>
    </message>
    <message>
        <source>Crash the worker that holds the lock</source>
        <translation>让持锁的客户端崩溃</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Freeze the holder, pings included, until you resume it</source>
        <translation>冻结持锁者（包括心跳），直到你恢复它</translation>
    </message>
    <message>
        <source>Cut off</source>
        <translation>断网</translation>
    </message>
    <message>
        <source>Let the holder run on with nothing crossing its links, until you resume it</source>
        <translation>持锁者继续运行，但网络完全不通，直到你恢复它</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Resume and reconnect the paused and cut-off workers, or if there are none, restart the dead</source>
        <translation>恢复已暂停和已断网的客户端；如果没有，则重启已崩溃的</translation>
    </message>
    <message>
        <source>Expire</source>
        <translation>过期</translation>
    </message>
    <message>
        <source>End the lease of whoever the server names as owner</source>
        <translation>终止服务器认定的锁主人的租约</translation>
    </message>
    <message>
        <source>Turn expiry on or off. A key or row changes at once; existing znodes keep their kind</source>
        <translation>开启或关闭过期。键或行立即改变；已有的节点保持原类型</translation>
    </message>
    <message>
        <source>Expiry of new nodes: on</source>
        <translation>新节点过期：开</translation>
    </message>
    <message>
        <source>Expiry of new nodes: off</source>
        <translation>新节点过期：关</translation>
    </message>
    <message>
        <source>Expiry: on</source>
        <translation>过期：开</translation>
    </message>
    <message>
        <source>Expiry: off</source>
        <translation>过期：关</translation>
    </message>
    <message>
        <source>A fault needs a moment before the end of a run.</source>
        <translation>只能在运行结束之前的时刻注入故障。</translation>
    </message>
    <message>
        <source>No worker is paused, cut off or dead.</source>
        <translation>没有客户端处于暂停、断网或崩溃状态。</translation>
    </message>
    <message>
        <source>This recipe has no lease.</source>
        <translation>此方案没有租约。</translation>
    </message>
    <message>
        <source>Nobody holds the lock at this moment.</source>
        <translation>此刻没有人持有锁。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::FaultMenu</name>
    <message>
        <source>Faults need a run that is going on</source>
        <translation>只有正在进行的运行才能注入故障</translation>
    </message>
    <message>
        <source>Kill worker %1</source>
        <translation>杀死客户端 %1</translation>
    </message>
    <message>
        <source>Pause worker %1</source>
        <translation>暂停客户端 %1</translation>
    </message>
    <message>
        <source>Cut worker %1 off</source>
        <translation>让客户端 %1 断网</translation>
    </message>
    <message>
        <source>Resume worker %1</source>
        <translation>恢复客户端 %1</translation>
    </message>
    <message>
        <source>Restart worker %1</source>
        <translation>重启客户端 %1</translation>
    </message>
    <message>
        <source>Expire its lease</source>
        <translation>让它的租约过期</translation>
    </message>
    <message>
        <source>Drop its connections</source>
        <translation>断开它的连接</translation>
    </message>
    <message>
        <source>Kill its whole process</source>
        <translation>杀死它所在的整个进程</translation>
    </message>
    <message>
        <source>Cut it off only from</source>
        <translation>只切断它与某台服务器</translation>
    </message>
    <message>
        <source>Move its clock</source>
        <translation>拨动它的时钟</translation>
    </message>
    <message>
        <source>%1 ahead</source>
        <translation>拨快 %1</translation>
    </message>
    <message>
        <source>%1 back</source>
        <translation>拨慢 %1</translation>
    </message>
    <message>
        <source>Lose its next request at</source>
        <translation>丢失它在此步骤的下一个请求</translation>
    </message>
    <message>
        <source>Lose its next reply at</source>
        <translation>丢失它在此步骤的下一个响应</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>%1 ms each way</source>
        <translation>单程 %1 毫秒</translation>
    </message>
    <message>
        <source>Crash and restart %1</source>
        <translation>让 %1 崩溃并重启</translation>
    </message>
    <message>
        <source>Cut the replica off</source>
        <translation>断开从节点</translation>
    </message>
    <message>
        <source>Fail over to the replica</source>
        <translation>故障转移到从节点</translation>
    </message>
    <message>
        <source>This recipe keeps no lock on a server</source>
        <translation>此方案不在服务器上保存锁</translation>
    </message>
    <message>
        <source>These faults need a private server, and would not touch yours</source>
        <translation>这些故障需要私有服务器，不会动你的服务器</translation>
    </message>
    <message>
        <source>Delete its lock by hand</source>
        <translation>手动删除它的锁</translation>
    </message>
    <message>
        <source>Abandon its request, with no release</source>
        <translation>丢弃它的请求，不释放</translation>
    </message>
</context>
<context>
    <name>locklab::ui::FileMenu</name>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Last runs</source>
        <translation>最近的运行</translation>
    </message>
    <message>
        <source>Save recording…</source>
        <translation>保存录像…</translation>
    </message>
    <message>
        <source>Save scenario…</source>
        <translation>保存场景…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Scenarios, scripts, lessons, recordings and Jepsen histories (*.toml *.lua *.locklab *.edn *.json);;All files (*)</source>
        <translation>场景、脚本、课程、录像和 Jepsen 历史 (*.toml *.lua *.locklab *.edn *.json);;所有文件 (*)</translation>
    </message>
</context>
<context>
    <name>locklab::ui::FindingsView</name>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>None.</source>
        <translation>没有。</translation>
    </message>
    <message>
        <source>None so far. Kill, pause or cut off the holder, and watch what the server does with its lock. Right-click a lane or the server for more faults.</source>
        <translation>暂时没有。试着杀死、暂停持锁者或让它断网，看服务器如何处理它的锁。右键单击泳道或服务器可注入更多故障。</translation>
    </message>
    <message>
        <source>Reads at %1 and %2; writes at %3 and %4.</source>
        <translation>读取于 %1 和 %2；写入于 %3 和 %4。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::LabPage</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Run the scenario, or stop it</source>
        <translation>运行场景，或停止</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Open the File menu</source>
        <translation>打开“文件”菜单</translation>
    </message>
    <message>
        <source>Open the Export menu</source>
        <translation>打开“导出”菜单</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Switch between the scenario and the lessons</source>
        <translation>在场景和课程之间切换</translation>
    </message>
    <message>
        <source>Compare and search</source>
        <translation>对比与搜索</translation>
    </message>
    <message>
        <source>Find a bug</source>
        <translation>寻找缺陷</translation>
    </message>
    <message>
        <source>Ordered against unordered</source>
        <translation>有序锁对比无序锁</translation>
    </message>
    <message>
        <source>Recipes on this scenario…</source>
        <translation>在此场景下对比方案…</translation>
    </message>
    <message>
        <source>View, language and keys</source>
        <translation>视图、语言与快捷键</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Open the View menu</source>
        <translation>打开“视图”菜单</translation>
    </message>
    <message>
        <source>▶ Run</source>
        <translation>▶ 运行</translation>
    </message>
    <message>
        <source>■ Stop</source>
        <translation>■ 停止</translation>
    </message>
    <message>
        <source>Servers…</source>
        <translation>服务器…</translation>
    </message>
    <message>
        <source>Write a lock, or do an exercise</source>
        <translation>编写锁，或做练习</translation>
    </message>
</context>
<context>
    <name>locklab::ui::LessonList</name>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Your own lessons go in %1</source>
        <translation>你自己的课程请放在 %1</translation>
    </message>
    <message>
        <source>Puzzle: %1</source>
        <translation>谜题：%1</translation>
    </message>
</context>
<context>
    <name>locklab::ui::LessonPage</name>
    <message>
        <source>◀ Lab</source>
        <translation>◀ 实验台</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Go on: run, step, reveal, explain</source>
        <translation>继续：运行、单步、揭晓、讲解</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Predict choice %1</source>
        <translation>预测选项 %1</translation>
    </message>
    <message>
        <source>Play to the end, or pause</source>
        <translation>播放到结尾，或暂停</translation>
    </message>
    <message>
        <source>Go to the end</source>
        <translation>跳到结尾</translation>
    </message>
    <message>
        <source>Reveal or hide the verdict</source>
        <translation>揭晓或隐藏结论</translation>
    </message>
    <message>
        <source>Run again, or stop</source>
        <translation>重新运行，或停止</translation>
    </message>
    <message>
        <source>Switch between live and simulated</source>
        <translation>在实机和模拟之间切换</translation>
    </message>
    <message>
        <source>Choose a lesson</source>
        <translation>选择课程</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>Previous lesson</source>
        <translation>上一课</translation>
    </message>
    <message>
        <source>Leave the projector, or go to the lab with this run</source>
        <translation>退出演示，或带着这次运行回到实验台</translation>
    </message>
    <message>
        <source>Jump to a slide, a step or a finding</source>
        <translation>跳到某张幻灯片、某一步或某个发现</translation>
    </message>
    <message>
        <source>Blank the screen, or show it again</source>
        <translation>黑屏，或恢复显示</translation>
    </message>
    <message>
        <source>Enlarge each panel in turn</source>
        <translation>依次放大各个面板</translation>
    </message>
    <message>
        <source>Return from a fork to the lesson&apos;s own run</source>
        <translation>从分支返回课程本身的运行</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Slides (PDF)…</source>
        <translation>幻灯片（PDF）…</translation>
    </message>
    <message>
        <source>Player for a browser (HTML)…</source>
        <translation>浏览器播放器（HTML）…</translation>
    </message>
    <message>
        <source>Step %1, at %2</source>
        <translation>第 %1 步，%2</translation>
    </message>
    <message>
        <source>Finding %1, at %2</source>
        <translation>发现 %1，%2</translation>
    </message>
    <message>
        <source>The question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>第 %1 次运行</translation>
    </message>
    <message>
        <source>The explanation</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>The fix&apos;s code</source>
        <translation>修复的代码</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排比较</translation>
    </message>
    <message>
        <source>Faults for the server</source>
        <translation>针对服务器的故障</translation>
    </message>
    <message>
        <source>Faults for one worker</source>
        <translation>针对单个客户端的故障</translation>
    </message>
</context>
<context>
    <name>locklab::ui::MainWindow</name>
    <message>
        <source>List the keys</source>
        <translation>列出快捷键</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Present on a projector, or stop</source>
        <translation>开始或退出投影演示</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Reset the panels</source>
        <translation>重置面板布局</translation>
    </message>
</context>
<context>
    <name>locklab::ui::Notice</name>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Do what the notice offers</source>
        <translation>执行提示给出的操作</translation>
    </message>
</context>
<context>
    <name>locklab::ui::PlaybackBar</name>
    <message>
        <source>Playback speed</source>
        <translation>播放速度</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Play or pause the playback</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Step forward</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>Follow live</source>
        <translation>跟随实时</translation>
    </message>
    <message>
        <source>Go to the present</source>
        <translation>跳到当前时刻</translation>
    </message>
    <message>
        <source>Play more slowly</source>
        <translation>放慢播放</translation>
    </message>
    <message>
        <source>Play faster</source>
        <translation>加快播放</translation>
    </message>
</context>
<context>
    <name>locklab::ui::RunPanels</name>
    <message>
        <source>Who holds the lock</source>
        <translation>谁持有锁</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Faults…</source>
        <translation>故障…</translation>
    </message>
    <message>
        <source>Faults for the server</source>
        <translation>针对服务器的故障</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Whole source</source>
        <translation>完整源码</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>精简视图</translation>
    </message>
    <message>
        <source>Code of %1</source>
        <translation>%1 的代码</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Findings: %1</source>
        <translation>发现：%1</translation>
    </message>
    <message>
        <source>Switch between the events and the findings</source>
        <translation>在事件和发现之间切换</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Switch between the timeline and the other large views</source>
        <translation>在时间线和其他大视图之间切换</translation>
    </message>
</context>
<context>
    <name>locklab::ui::ScenarioForm</name>
    <message>
        <source>Recipe</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>How the workers lock.</source>
        <translation>客户端如何加锁。</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>How many items there are to sell.</source>
        <translation>有多少件商品可卖。</translation>
    </message>
    <message>
        <source>Requests each</source>
        <translation>每个的请求数</translation>
    </message>
    <message>
        <source>A number, or unlimited.</source>
        <translation>一个数字，或 unlimited（不限）。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>客户端数</translation>
    </message>
    <message>
        <source>Each has its own connections and session.</source>
        <translation>每个客户端有自己的连接和会话。</translation>
    </message>
    <message>
        <source>In processes</source>
        <translation>进程数</translation>
    </message>
    <message>
        <source>0 runs the workers in threads of the app. A worker that is alone in a process is killed by SIGKILL and paused by SIGSTOP.</source>
        <translation>为 0 时客户端在本程序的线程中运行。独占一个进程的客户端用 SIGKILL 杀死、用 SIGSTOP 暂停。</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>处理时间</translation>
    </message>
    <message>
        <source>Between reading and writing the stock: 100ms, or a range such as 5ms..20ms.</source>
        <translation>读库存与写库存之间的时间：100ms，或 5ms..20ms 这样的范围。</translation>
    </message>
    <message>
        <source>Start apart</source>
        <translation>启动间隔</translation>
    </message>
    <message>
        <source>Each worker starts this long after the one before.</source>
        <translation>每个客户端比前一个晚这么久启动。</translation>
    </message>
    <message>
        <source>Think between requests</source>
        <translation>两次请求之间的间隔</translation>
    </message>
    <message>
        <source>A time or a range.</source>
        <translation>一个时间或范围。</translation>
    </message>
    <message>
        <source>Session timeout</source>
        <translation>会话超时</translation>
    </message>
    <message>
        <source>How long ZooKeeper keeps a silent worker&apos;s nodes.</source>
        <translation>客户端没有动静后，ZooKeeper 保留其节点多久。</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>存活时间 TTL</translation>
    </message>
    <message>
        <source>How long the lock&apos;s key or row lasts.</source>
        <translation>锁的键或行存活多久。</translation>
    </message>
    <message>
        <source>Retry after</source>
        <translation>重试间隔</translation>
    </message>
    <message>
        <source>The pause between tries. 0ms spins.</source>
        <translation>两次尝试之间的停顿。0ms 即自旋。</translation>
    </message>
    <message>
        <source>Fencing</source>
        <translation>防护令牌</translation>
    </message>
    <message>
        <source>Each grant carries a growing number, and the store refuses one lower than it has seen.</source>
        <translation>每次授锁都带一个递增的编号，存储端拒绝比它见过的更小的编号。</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Names the scenario.</source>
        <translation>场景的名称。</translation>
    </message>
    <message>
        <source>Keep the stock in</source>
        <translation>库存存放于</translation>
    </message>
    <message>
        <source>The server that holds the counter.</source>
        <translation>保存库存计数的服务器。</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Added each way, to every call and notification.</source>
        <translation>加在每次调用和通知的每个方向上。</translation>
    </message>
    <message>
        <source>Threads each</source>
        <translation>每进程线程数</translation>
    </message>
    <message>
        <source>Threads in each process.</source>
        <translation>每个进程中的线程数。</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>持续时间</translation>
    </message>
    <message>
        <source>Instead of a number of requests: start new ones until this time.</source>
        <translation>代替请求数：在此时间之前不断发起新请求。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时限</translation>
    </message>
    <message>
        <source>Ends the run, finished or not.</source>
        <translation>无论是否完成，到时即结束运行。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Decides the times that are drawn from a range.</source>
        <translation>决定从范围中抽取的时间。</translation>
    </message>
    <message>
        <source>▸ More settings</source>
        <translation>▸ 更多设置</translation>
    </message>
    <message>
        <source>+ Add a fault</source>
        <translation>+ 添加故障</translation>
    </message>
    <message>
        <source>+ Make one worker differ</source>
        <translation>+ 单独设置某个客户端</translation>
    </message>
    <message>
        <source>▾ More settings</source>
        <translation>▾ 更多设置</translation>
    </message>
    <message>
        <source>Session timeout (granted: %1)</source>
        <translation>会话超时（实际：%1）</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>One worker</source>
        <translation>单个客户端</translation>
    </message>
    <message>
        <source>Permits</source>
        <translation>许可数</translation>
    </message>
    <message>
        <source>How many workers may hold it at once. Above 1 they only work.</source>
        <translation>最多允许多少个客户端同时持有。大于 1 时它们只工作，不读写库存。</translation>
    </message>
    <message>
        <source>Takes</source>
        <translation>加锁顺序</translation>
    </message>
    <message>
        <source>The locks that a request takes, in order, such as a, b. A name that comes twice is taken again.</source>
        <translation>一个请求依次获取的锁，例如 a, b。同一个名字出现两次表示重入。</translation>
    </message>
    <message>
        <source>Gap between takes</source>
        <translation>加锁间隔</translation>
    </message>
    <message>
        <source>Between a grant and the next take.</source>
        <translation>从拿到一把锁到申请下一把锁的时间。</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>A reader reads the stock, works, and reads it again.</source>
        <translation>读者先读库存，工作，然后再读一次。</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>写</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>等待期限</translation>
    </message>
    <message>
        <source>How long each take waits before the request gives up.</source>
        <translation>每次加锁最多等多久，之后请求就放弃。</translation>
    </message>
    <message>
        <source>endless</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>After the release, the sale is a MySQL transaction that outlasts the lock.</source>
        <translation>选择释放之后时，售出是一个比锁结束得更晚的 MySQL 事务。</translation>
    </message>
    <message>
        <source>at once</source>
        <translation>立即</translation>
    </message>
    <message>
        <source>after release</source>
        <translation>释放之后</translation>
    </message>
    <message>
        <source>Edit the script…</source>
        <translation>编辑脚本…</translation>
    </message>
    <message>
        <source>Write your own lock…</source>
        <translation>编写自己的锁…</translation>
    </message>
    <message>
        <source>Your driver&apos;s command</source>
        <translation>你的驱动程序的命令</translation>
    </message>
    <message>
        <source>Run by the shell, once for each worker. No file keeps it.</source>
        <translation>由 shell 为每个客户端运行一次。任何文件都不会保存它。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::SchedulerPage</name>
    <message>
        <source>The puzzle that is being solved</source>
        <translation>正在解的谜题</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Let them run</source>
        <translation>任其运行</translation>
    </message>
    <message>
        <source>◀ Lab</source>
        <translation>◀ 实验台</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>▶ Play this on real servers</source>
        <translation>▶ 在真实服务器上重演</translation>
    </message>
    <message>
        <source>Go back to the lab</source>
        <translation>返回实验台</translation>
    </message>
    <message>
        <source>Take the last move back</source>
        <translation>撤销上一步</translation>
    </message>
    <message>
        <source>Take all moves back</source>
        <translation>撤销所有步</translation>
    </message>
    <message>
        <source>Search for the next move</source>
        <translation>搜索下一步</translation>
    </message>
    <message>
        <source>Let time pass, once nothing else can move</source>
        <translation>谁都动不了时，让时间流逝</translation>
    </message>
    <message>
        <source>Let the workers run on by themselves</source>
        <translation>让客户端自行运行下去</translation>
    </message>
    <message>
        <source>Follow these moves on real servers</source>
        <translation>在真实服务器上按这些步执行</translation>
    </message>
    <message>
        <source>No puzzle: the lab&apos;s scenario</source>
        <translation>不解谜题：实验台的场景</translation>
    </message>
    <message>
        <source>You are the scheduler</source>
        <translation>你来当调度器</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Who holds the lock</source>
        <translation>谁持有锁</translation>
    </message>
    <message>
        <source>Switch between the timeline and the other large views</source>
        <translation>在时间线和其他大视图之间切换</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Move worker %1</source>
        <translation>让客户端 %1 走一步</translation>
    </message>
    <message>
        <source>Choose the worker above</source>
        <translation>选择上一个客户端</translation>
    </message>
    <message>
        <source>Choose the worker below</source>
        <translation>选择下一个客户端</translation>
    </message>
    <message>
        <source>For the chosen worker: %1</source>
        <translation>对所选客户端：%1</translation>
    </message>
    <message>
        <source>Looking for a bug…</source>
        <translation>正在寻找缺陷…</translation>
    </message>
    <message>
        <source>No order breaks the lock from here.</source>
        <translation>从这里起，没有哪种顺序能攻破这把锁。</translation>
    </message>
    <message>
        <source>The search could not try every order from here.</source>
        <translation>搜索无法尝试从这里起的所有顺序。</translation>
    </message>
    <message>
        <source>Hint: %1</source>
        <translation>提示：%1</translation>
    </message>
    <message>
        <source>Hint for worker %1: %2. Moves to go: %3.</source>
        <translation>提示，客户端 %1：%2。还需 %3 步。</translation>
    </message>
    <message>
        <source>Each worker stands before its next call. Choose who moves, and try to break the lock.</source>
        <translation>每个客户端都停在下一次调用之前。请选择谁先走，设法攻破这把锁。</translation>
    </message>
    <message>
        <source>✓ You broke it.</source>
        <translation>✓ 你攻破了它。</translation>
    </message>
    <message>
        <source>This order does not break it. Undo, or start again.</source>
        <translation>这个顺序没能攻破它。请撤销，或重新开始。</translation>
    </message>
    <message>
        <source>Moves: %1. Faults left: %2. F1 lists the keys.</source>
        <translation>步数：%1。剩余故障：%2。按 F1 查看按键。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::ServersDialog</name>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>LockLab starts a private server unless you name your own. On yours, a run touches only names under “locklab”, and removes them. Passwords are not saved.</source>
        <translation>除非你指定自己的服务器，LockLab 会启动私有服务器。在你的服务器上，运行只会用到“locklab”之下的名称，结束后即删除。密码不会被保存。</translation>
    </message>
    <message>
        <source>Use my own</source>
        <translation>使用我自己的</translation>
    </message>
    <message>
        <source>Address of %1</source>
        <translation>%1 的地址</translation>
    </message>
    <message>
        <source>Password of %1</source>
        <translation>%1 的密码</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>✓ A short run worked on %1.</source>
        <translation>✓ 在 %1 上完成了一次短运行。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::Session</name>
    <message>
        <source>The run was stopped at %L1 events, the most that the window keeps.</source>
        <translation>事件数达到窗口的上限 %L1，运行已停止。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::SlideView</name>
    <message>
        <source>What do you predict?</source>
        <translation>你的预测是什么？</translation>
    </message>
    <message>
        <source>REPLAY</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>SIMULATED</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>LIVE</source>
        <translation>实机</translation>
    </message>
    <message>
        <source>%1 · session %2</source>
        <translation>%1 · 会话 %2</translation>
    </message>
    <message>
        <source>Simulating…</source>
        <translation>正在模拟…</translation>
    </message>
    <message>
        <source>Starting the servers and workers…</source>
        <translation>正在启动服务器和客户端…</translation>
    </message>
    <message>
        <source>Running on real servers: %1 s</source>
        <translation>正在真实服务器上运行：%1 秒</translation>
    </message>
    <message>
        <source>SIMULATED FORK · Backspace returns</source>
        <translation>模拟分支 · 退格键返回</translation>
    </message>
</context>
<context>
    <name>locklab::ui::StockView</name>
    <message>
        <source>The stock over time</source>
        <translation>库存随时间的变化</translation>
    </message>
    <message>
        <source>had − sold</source>
        <translation>原有 − 已售</translation>
    </message>
    <message>
        <source>counter</source>
        <translation>库存计数</translation>
    </message>
</context>
<context>
    <name>locklab::ui::StudyForm</name>
    <message>
        <source>How many times each recipe runs</source>
        <translation>每个方案运行几次</translation>
    </message>
    <message>
        <source>A setting to try at several values</source>
        <translation>要尝试多个取值的设置</translation>
    </message>
    <message>
        <source>The worker whose latency the slider sets</source>
        <translation>滑块调节的是哪个客户端的延迟</translation>
    </message>
    <message>
        <source>Once</source>
        <translation>一次</translation>
    </message>
    <message>
        <source>%1 rounds</source>
        <translation>%1 轮</translation>
    </message>
    <message>
        <source>No sweep</source>
        <translation>不扫描</translation>
    </message>
    <message>
        <source>The sweep&apos;s values, with commas between them</source>
        <translation>扫描的取值，用逗号分隔</translation>
    </message>
    <message>
        <source>Latency each way, in milliseconds</source>
        <translation>单程延迟（毫秒）</translation>
    </message>
    <message>
        <source>Latency of</source>
        <translation>调节延迟：</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 毫秒</translation>
    </message>
    <message>
        <source>worker %1</source>
        <translation>客户端 %1</translation>
    </message>
    <message>
        <source>Recipes: %1</source>
        <translation>方案：%1</translation>
    </message>
    <message>
        <source>0 ms</source>
        <translation>0 毫秒</translation>
    </message>
</context>
<context>
    <name>locklab::ui::StudySession</name>
    <message>
        <source>round %1 of %2</source>
        <translation>第 %1 轮，共 %2 轮</translation>
    </message>
    <message>
        <source>Warming up the server…</source>
        <translation>正在预热服务器…</translation>
    </message>
    <message>
        <source>Running %1…</source>
        <translation>正在运行 %1…</translation>
    </message>
</context>
<context>
    <name>locklab::ui::TableDialog</name>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>What happens</source>
        <translation>发生什么</translation>
    </message>
    <message>
        <source>The kind of fault.</source>
        <translation>故障的种类。</translation>
    </message>
    <message>
        <source>To worker</source>
        <translation>作用于客户端</translation>
    </message>
    <message>
        <source>A number, or with a time, holder.</source>
        <translation>一个编号；指定了时间时也可写 holder（持锁者）。</translation>
    </message>
    <message>
        <source>At time</source>
        <translation>在此时间</translation>
    </message>
    <message>
        <source>Give a time or a step, not both.</source>
        <translation>给出时间或步骤，二选一。</translation>
    </message>
    <message>
        <source>For</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>How long a death, pause, partition or delay lasts.</source>
        <translation>崩溃、暂停、分区或延迟持续多久。</translation>
    </message>
    <message>
        <source>good</source>
        <translation>永久</translation>
    </message>
    <message>
        <source>Or before step</source>
        <translation>或在此步骤之前</translation>
    </message>
    <message>
        <source>Before the call is sent.</source>
        <translation>在调用发出之前。</translation>
    </message>
    <message>
        <source>Or after step</source>
        <translation>或在此步骤之后</translation>
    </message>
    <message>
        <source>When the reply has come, before the worker acts on it.</source>
        <translation>响应已到达、客户端尚未处理之时。</translation>
    </message>
    <message>
        <source>Which such step</source>
        <translation>第几次该步骤</translation>
    </message>
    <message>
        <source>2 picks the worker&apos;s second.</source>
        <translation>2 表示该客户端的第二次。</translation>
    </message>
    <message>
        <source>By</source>
        <translation>幅度</translation>
    </message>
    <message>
        <source>For delay and clock-jump. It may be negative.</source>
        <translation>用于延迟和时钟跳变，可以为负。</translation>
    </message>
    <message>
        <source>Cut off from</source>
        <translation>与哪些服务器断开</translation>
    </message>
    <message>
        <source>For partition: servers, with commas between them.</source>
        <translation>用于网络分区：服务器名，用逗号分隔。</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>For restart-server.</source>
        <translation>用于重启服务器。</translation>
    </message>
    <message>
        <source>Leave it empty to keep the setting of all workers.</source>
        <translation>留空则沿用所有客户端的设置。</translation>
    </message>
    <message>
        <source>as the rest</source>
        <translation>同其他客户端</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>Its number.</source>
        <translation>它的编号。</translation>
    </message>
    <message>
        <source>Starts at</source>
        <translation>启动时间</translation>
    </message>
    <message>
        <source>Work</source>
        <translation>处理时间</translation>
    </message>
    <message>
        <source>Think</source>
        <translation>请求间隔</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Takes</source>
        <translation>加锁顺序</translation>
    </message>
    <message>
        <source>Gap between takes</source>
        <translation>加锁间隔</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>写</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>等待期限</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>at once</source>
        <translation>立即</translation>
    </message>
    <message>
        <source>after release</source>
        <translation>释放之后</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>存活时间 TTL</translation>
    </message>
    <message>
        <source>Only the command</source>
        <translation>仅限命令</translation>
    </message>
    <message>
        <source>Counts only calls with this verb, such as SET or create.</source>
        <translation>只计入使用这个动词的调用，例如 SET 或 create。</translation>
    </message>
    <message>
        <source>any</source>
        <translation>任意</translation>
    </message>
</context>
<context>
    <name>locklab::ui::TaskPanel</name>
    <message>
        <source>The exercise that is being done</source>
        <translation>正在做的练习</translation>
    </message>
    <message>
        <source>No exercise: a lock of your own</source>
        <translation>不做练习：你自己的锁</translation>
    </message>
    <message>
        <source>Write acquire and release, and press Run. The workers use your lock in the lab&apos;s scenario.
A call that fails returns nil and the reason.</source>
        <translation>写好 acquire 和 release，然后按“运行”。客户端会在实验台的场景中使用你的锁。
失败的调用会返回 nil 和原因。</translation>
    </message>
    <message>
        <source>Hint %1: %2</source>
        <translation>提示 %1：%2</translation>
    </message>
    <message>
        <source>Show hint %1 of %2</source>
        <translation>显示提示 %1（共 %2 条）</translation>
    </message>
</context>
<context>
    <name>locklab::ui::TimelineView</name>
    <message>
        <source>Choose a worker with Up and Down, then Enter for its faults</source>
        <translation>用上下键选择客户端，再按回车注入故障</translation>
    </message>
    <message>
        <source>Make the lanes taller</source>
        <translation>加高泳道</translation>
    </message>
    <message>
        <source>Make the lanes thinner</source>
        <translation>压窄泳道</translation>
    </message>
    <message>
        <source>Drag here to scrub. Over the lanes: drag to pan, wheel to zoom, Ctrl+wheel for taller lanes, double-click to see all.</source>
        <translation>在此拖动可移动播放位置。在泳道上：拖动平移，滚轮缩放，Ctrl+滚轮加高泳道，双击查看全部。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::Tour</name>
    <message>
        <source>The run was stopped.</source>
        <translation>运行被停止了。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Simulate it</source>
        <translation>模拟运行</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>揭晓</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>讲解</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排比较</translation>
    </message>
    <message>
        <source>Try the fix</source>
        <translation>试试修复</translation>
    </message>
    <message>
        <source>Next run</source>
        <translation>下一个场景</translation>
    </message>
    <message>
        <source>See the fix</source>
        <translation>看修复代码</translation>
    </message>
</context>
<context>
    <name>locklab::ui::TreeView</name>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete the lock of the chosen name&apos;s worker by hand, while a run goes on</source>
        <translation>在运行期间，手动删除所选名称所属客户端的锁</translation>
    </message>
    <message>
        <source>The chosen name is not there at this moment.</source>
        <translation>所选名称此刻不存在。</translation>
    </message>
    <message>
        <source>Click a name for its data, owner, version, TTL and watchers.</source>
        <translation>点击一个名称，查看它的数据、所有者、版本、TTL 和监听者。</translation>
    </message>
</context>
<context>
    <name>locklab::ui::VerdictView</name>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Press Run to start real workers on a real server. Then kill or pause one, and see what follows.</source>
        <translation>按“运行”，在真实服务器上启动真实的客户端。然后杀死或暂停其中一个，看看会发生什么。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进展</translation>
    </message>
    <message>
        <source>Stock</source>
        <translation>库存</translation>
    </message>
    <message>
        <source>One holder</source>
        <translation>互斥</translation>
    </message>
    <message>
        <source>Permits</source>
        <translation>许可数</translation>
    </message>
    <message>
        <source>Writer alone</source>
        <translation>写者独占</translation>
    </message>
</context>
<context>
    <name>locklab::ui::WorkerCard</name>
    <message>
        <source>Move</source>
        <translation>走一步</translation>
    </message>
    <message>
        <source>Lose request</source>
        <translation>丢失请求</translation>
    </message>
    <message>
        <source>Lose reply</source>
        <translation>丢失应答</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>杀死</translation>
    </message>
    <message>
        <source>End lease</source>
        <translation>结束租约</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开连接</translation>
    </message>
    <message>
        <source>Give up</source>
        <translation>放弃等待</translation>
    </message>
    <message>
        <source>Let time pass</source>
        <translation>让时间流逝</translation>
    </message>
    <message>
        <source>is dead</source>
        <translation>已死亡</translation>
    </message>
    <message>
        <source>is done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>sleeps</source>
        <translation>在休眠</translation>
    </message>
    <message>
        <source>holds a lock, and sleeps</source>
        <translation>持有一把锁，在休眠</translation>
    </message>
    <message>
        <source>holds the lock</source>
        <translation>持有锁</translation>
    </message>
    <message>
        <source>releases</source>
        <translation>正在释放</translation>
    </message>
    <message>
        <source>has no lock</source>
        <translation>没有锁</translation>
    </message>
    <message>
        <source>wants the lock</source>
        <translation>想要锁</translation>
    </message>
    <message>
        <source>its work</source>
        <translation>它的工作</translation>
    </message>
</context>
<context>
    <name>locklab::ui::WorkshopPage</name>
    <message>
        <source>Open the run</source>
        <translation>打开这次运行</translation>
    </message>
    <message>
        <source>Check my answer</source>
        <translation>检查我的答案</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>◀ Lab</source>
        <translation>◀ 实验台</translation>
    </message>
    <message>
        <source>▶ Run</source>
        <translation>▶ 运行</translation>
    </message>
    <message>
        <source>Find a bug</source>
        <translation>寻找缺陷</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>体检</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Go back to the lab</source>
        <translation>返回实验台</translation>
    </message>
    <message>
        <source>Run it in the lab</source>
        <translation>在实验台中运行</translation>
    </message>
    <message>
        <source>Mark it as the teacher&apos;s program will</source>
        <translation>像老师的程序那样批改</translation>
    </message>
    <message>
        <source>Search runs with crashes and lost calls</source>
        <translation>在带有崩溃和丢失调用的运行中搜索</translation>
    </message>
    <message>
        <source>Put it through a fixed battery of faults</source>
        <translation>让它经受一组固定的故障</translation>
    </message>
    <message>
        <source>Open a script or an answer</source>
        <translation>打开脚本或答案</translation>
    </message>
    <message>
        <source>Save it</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>A Redis token lock</source>
        <translation>Redis 令牌锁</translation>
    </message>
    <message>
        <source>A ZooKeeper queue</source>
        <translation>ZooKeeper 队列</translation>
    </message>
    <message>
        <source>An empty lock</source>
        <translation>空白的锁</translation>
    </message>
    <message>
        <source>Scripts, answers and exercises (*.lua *.toml)</source>
        <translation>脚本、答案和练习 (*.lua *.toml)</translation>
    </message>
    <message>
        <source>%1 (not saved)</source>
        <translation>%1（未保存）</translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation>保存对 %1 的修改吗？</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>不保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>No error so far.</source>
        <translation>目前没有错误。</translation>
    </message>
    <message>
        <source>Marking…</source>
        <translation>正在批改…</translation>
    </message>
    <message>
        <source>✓ Passed. Save the file, and hand it in.</source>
        <translation>✓ 通过。请保存文件并提交。</translation>
    </message>
</context>
</TS>
