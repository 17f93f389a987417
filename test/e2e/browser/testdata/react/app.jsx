// A sign-up form of controlled inputs. It sends React's state, not the fields' values.
import { useState } from "react";
import { createRoot } from "react-dom/client";

function SignUp() {
  const [state, setState] = useState({ name: "Guest", start: "", plan: "solo", terms: false, file: "" });
  const [done, setDone] = useState(false);
  const set = (key, value) => setState((old) => ({ ...old, [key]: value }));

  async function submit(event) {
    event.preventDefault();
    await fetch("/note", { method: "POST", body: JSON.stringify(state) });
    setDone(true);
  }

  if (done) return <h1>Welcome, {state.name}</h1>;
  return (
    <form onSubmit={submit}>
      <label>
        Name <input value={state.name} onChange={(event) => set("name", event.target.value)} />
      </label>
      <label>
        Start <input type="date" value={state.start} onChange={(event) => set("start", event.target.value)} />
      </label>
      <label>
        Plan
        <select value={state.plan} onChange={(event) => set("plan", event.target.value)}>
          <option value="solo">Solo</option>
          <option value="team">Team</option>
        </select>
      </label>
      <label>
        <input type="checkbox" checked={state.terms} onChange={(event) => set("terms", event.target.checked)} />
        Accept the terms
      </label>
      <input type="file" aria-label="CV" onChange={(event) => set("file", event.target.files[0].name)} />
      <button type="submit" disabled={!state.terms}>
        Join
      </button>
    </form>
  );
}

createRoot(document.getElementById("root")).render(<SignUp />);
