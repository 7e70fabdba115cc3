-- Raises if a running C++ task lists the events that it waits for, and this is not among them.
create or replace function signalbox.require_listed(p_execution_id uuid, p_event_name text) returns text
language plpgsql stable as $$
begin
    if (select p_event_name <> all (t.waits_for) from signalbox.jobs j join signalbox.tasks t on t.id = j.task_id
        where j.execution_id = p_execution_id) then
        raise 'the task does not list % in its waitsFor, so such events may have been removed', p_event_name using errcode = 'SB400';
    end if;
    return p_event_name;
end
$$;
