import { useState } from "react";

/** A sign-in form, then a task list. The user is stored, so a test that saw another's storage would fail. */
export function Tasks() {
  const [user, setUser] = useState(localStorage.getItem("user"));
  if (user) return <TaskList user={user} />;

  /** @param {FormData} form */
  function signIn(form) {
    localStorage.setItem("user", form.get("user"));
    setUser(form.get("user"));
  }

  return (
    <form action={signIn}>
      <h1>Tasks</h1>
      <label>Username <input name="user" required /></label>
      <label>Password <input name="password" type="password" required /></label>
      <button>Sign in</button>
    </form>
  );
}

/** @param {{user: string}} props */
function TaskList({ user }) {
  const [tasks, setTasks] = useState([]);
  const [title, setTitle] = useState("");
  const [priority, setPriority] = useState("Normal");

  /** @param {SubmitEvent} event */
  function add(event) {
    event.preventDefault();
    setTasks([...tasks, { title, priority, done: false }]);
    setTitle("");
  }

  /** @param {object} toggled */
  function toggle(toggled) {
    setTasks(tasks.map((task) => (task === toggled ? { ...task, done: !task.done } : task)));
  }

  return (
    <main>
      <h1>Welcome, {user}</h1>
      <form onSubmit={add}>
        <label>New task <input value={title} onChange={(event) => setTitle(event.target.value)} required /></label>
        <label htmlFor="priority">Priority</label>
        <select id="priority" value={priority} onChange={(event) => setPriority(event.target.value)}>
          <option>Normal</option>
          <option>Urgent</option>
        </select>
        <button>Add</button>
      </form>
      <ul>
        {tasks.map((task) => (
          <li key={task.title}>
            <label><input type="checkbox" checked={task.done} onChange={() => toggle(task)} /> {task.title}</label> ({task.priority})
          </li>
        ))}
      </ul>
      <p role="status">{tasks.filter((task) => !task.done).length} of {tasks.length} left</p>
      <button onClick={() => setTasks(tasks.filter((task) => !task.done))}>Clear finished</button>
    </main>
  );
}
