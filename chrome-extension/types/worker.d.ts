// The worker's own types, so that no module needs to import them.

/** Takes an action's name, or the keys that a helper reads. */
type Job<A = {}> = import('../worker/job.js').Job<A extends keyof Args ? Args[A] : A>;
type Try = import('../worker/job.js').Try;
type Session = import('../worker/session.js').Session;
type Tab = import('../worker/tab.js').Tab;
type Frame = import('../worker/frame.js').Frame;
type World = import('../worker/frame.js').World;
type Place = import('../worker/targets.js').Place;
type Exchange = import('../worker/requests.js').Exchange;
/** Makes its input when it is about to be sent, since making it moves the mouse and presses keys. */
type Gesture = () => Input | (Input | Input[])[];
