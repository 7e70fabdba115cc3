-- Removes a schedule that the caller has locked. It first emits what it has due.
create or replace function signalbox.drop_schedule(s signalbox.schedule_states) returns void
language plpgsql volatile as $$
begin
    perform signalbox.emit_due_ticks(s, signalbox.now(), 1000) where s.next_at <= signalbox.now();
    delete from signalbox.schedule_states where name = s.name;
end
$$;
