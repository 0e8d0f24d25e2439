/** @type {typeof import("../en/symptoms.js").default} */
export default {
  title: "故障征兆",
  link: "排查这个故障",
  causes: {
    unboundedQueue: "任务越积越多，线程数却到不了最大值：无界队列永远不会入队失败。",
    coreZero: "核心线程数为 0，队列填满之前只有一个线程在干活。",
    starvation: "所有线程都在等子任务，而子任务排在队列里，永远没有线程来执行。",
    lostFuture: "拒绝策略悄悄丢掉了 submit 的任务，它的 Future.get() 永远不会返回。",
    callerStalled: "CallerRunsPolicy 让调用者自己执行任务，后面的请求都被它堵住了。",
    neverShrinks: "任务轮流分给每个空闲线程，没有哪个线程能空闲到超时。",
    rejectedWhileIdle: "空闲线程还没醒来，突发任务就填满了队列，多出的被拒绝了。",
  },
};
