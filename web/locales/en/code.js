export default {
  title: "Code",
  runsOn: "Running on",
  caller: "the caller's thread",
  leaver: "the exiting worker's thread",
  idle: "Nothing has run yet.",
  elsewhere: "This step is not in this method.",
  notes: {
    execute: "After the offer it checks again: the pool may have shut down, or lost its last worker, meanwhile.",
    addWorker: "The core flag only picks the bound. The worker does not keep it.",
    runWorker: "This loop is a worker's whole life. It ends when getTask() returns null, or a task throws.",
    getTask: "Each worker decides afresh, every time, whether its wait has a time limit.",
    processWorkerExit: "abrupt means that a task's exception ended the worker's loop.",
  },
};
