import {
  Autocomplete, Button, Checkbox, Dialog, DialogActions, DialogContent, DialogTitle, FormControlLabel, MenuItem, Stack, Switch,
  Table, TableBody, TableCell, TableHead, TableRow, TableSortLabel, TextField,
} from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs from "dayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { showResult } from "../result.js";
import { countries, people } from "../sample-data.js";

function InviteDialog() {
  const [open, setOpen] = useState(false);
  const [email, setEmail] = useState("");
  const [role, setRole] = useState("Viewer");

  function invite() {
    showResult(`Invited ${email} as ${role}`);
    setOpen(false);
  }

  return (
    <>
      <Button variant="contained" onClick={() => setOpen(true)}>Invite</Button>
      <Dialog open={open} onClose={() => setOpen(false)}>
        <DialogTitle>Invite a colleague</DialogTitle>
        <DialogContent>
          <TextField label="Email" required fullWidth margin="normal" value={email} onChange={(event) => setEmail(event.target.value)} />
          <TextField label="Role" select fullWidth value={role} onChange={(event) => setRole(event.target.value)}>
            {["Viewer", "Editor", "Owner"].map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>)}
          </TextField>
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setOpen(false)}>Cancel</Button>
          <Button disabled={!email} onClick={invite}>Invite</Button>
        </DialogActions>
      </Dialog>
    </>
  );
}

function PeopleTable() {
  const [byAge, setByAge] = useState(false);
  const rows = byAge ? people.toSorted((a, b) => a.age - b.age) : people;
  return (
    <Table size="small" aria-label="People">
      <TableHead>
        <TableRow>
          <TableCell>Pick</TableCell>
          <TableCell>Name</TableCell>
          <TableCell sortDirection={byAge && "asc"}><TableSortLabel active={byAge} onClick={() => setByAge(true)}>Age</TableSortLabel></TableCell>
        </TableRow>
      </TableHead>
      <TableBody>
        {rows.map(({ name, age }) => (
          <TableRow key={name}>
            <TableCell padding="checkbox"><Checkbox onChange={(_event, on) => showResult(`${on ? "Picked" : "Dropped"} ${name}`)} /></TableCell>
            <TableCell component="th" scope="row">{name}</TableCell>
            <TableCell>{age}</TableCell>
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
}

createRoot(document.getElementById("root")).render(
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <Stack spacing={2}>
      <InviteDialog />
      <TextField label="Ship to" select defaultValue="" onChange={(event) => showResult(`Ship to ${event.target.value}`)}>
        {countries.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>)}
      </TextField>
      <Autocomplete options={countries} onChange={(_event, name) => showResult(`Born in ${name}`)}
        renderInput={(params) => <TextField {...params} label="Birthplace" />} />
      <DatePicker label="Start date" defaultValue={dayjs("2024-03-10")} onChange={(date) => showResult(`Starts ${date?.format("YYYY-MM-DD")}`)} />
      <FormControlLabel label="Newsletter" control={<Switch onChange={(_event, on) => showResult(`Newsletter ${on ? "on" : "off"}`)} />} />
      <PeopleTable />
    </Stack>
  </LocalizationProvider>,
);
