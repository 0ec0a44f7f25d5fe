(* Builds the C program on stdin with clang, runs it, and prints its output. *)

let limit_seconds = 120.

let read_all channel =
  let text = Buffer.create 4096 in
  (try while true do Buffer.add_channel text channel 1 done with End_of_file -> ());
  Buffer.contents text

let rec wait_until deadline child =
  match Unix.waitpid [ WNOHANG ] child with
  | 0, _ when Unix.gettimeofday () > deadline -> failwith "a command ran out of time"
  | 0, _ -> Unix.sleepf 0.002; wait_until deadline child
  | _, status -> status

(* Returns all that the command printed. That goes to a file, which unlike a pipe is never full. *)
let run arguments folder =
  let log = Filename.concat folder "output" in
  let child = Unix.fork () in
  if child = 0 then begin
    try
      ignore (Unix.setsid ()); (* a process group of its own *)
      let output = Unix.openfile log [ O_WRONLY; O_CREAT; O_TRUNC ] 0o600 in
      Unix.dup2 output Unix.stdout;
      Unix.dup2 output Unix.stderr;
      Unix.dup2 (Unix.openfile "/dev/null" [ O_RDONLY ] 0) Unix.stdin;
      Unix.chdir folder;
      Unix.putenv "TMPDIR" ".";
      Unix.execvp arguments.(0) arguments
    with error -> prerr_endline (Printexc.to_string error); Unix._exit 127
  end;
  let status =
    try wait_until (Unix.gettimeofday () +. limit_seconds) child
    with error -> (* the time limit, or Ctrl-C *)
      Unix.kill (-child) Sys.sigkill;
      ignore (Unix.waitpid [] child);
      raise error
  in
  let channel = open_in_bin log in
  let output = read_all channel in
  close_in channel;
  if status <> WEXITED 0 then failwith (arguments.(0) ^ " failed:\n" ^ output);
  output

let execute source =
  let name = Printf.sprintf "uir-%d-%x" (Unix.getpid ()) (Random.bits ()) in
  let folder = Filename.concat (Filename.get_temp_dir_name ()) name in
  Unix.mkdir folder 0o700; (* fails if it exists *)
  let remove () =
    Array.iter (fun file -> Sys.remove (Filename.concat folder file)) (Sys.readdir folder);
    Unix.rmdir folder
  in
  Fun.protect ~finally:remove (fun () ->
      let channel = open_out_bin (Filename.concat folder "kernel.c") in
      output_string channel source;
      close_out channel;
      let build = [| "clang"; "-ffp-contract=off"; "-fno-math-errno"; "kernel.c"; "-o"; "kernel" |] in
      ignore (run build folder);
      run [| "./kernel" |] folder)

let () =
  Random.self_init ();
  Sys.catch_break true; (* Ctrl-C becomes an exception, so the folder is removed *)
  try print_string (execute (read_all stdin))
  with error ->
    prerr_endline ("error: " ^ match error with Failure why -> why | _ -> Printexc.to_string error);
    exit 5 (* OCaml's own exit code, 2, would mean REJECTED *)
