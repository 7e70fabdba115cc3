-- Whether a task's debounce has an event in hand, or has passed it over for a later one.
create or replace function signalbox.is_debounced(p_event_id uuid, p_task_id integer) returns boolean
language plpgsql stable as $$
begin
    return exists (select from signalbox.debounced_events where event_id = p_event_id and task_id = p_task_id)
        or exists (select from signalbox.debounces where event_id = p_event_id and task_id + 0 = p_task_id);
end
$$;
