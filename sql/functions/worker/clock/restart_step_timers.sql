-- restart_timers for what lasts a given time: it begins again at p_now if it began after p_ahead.
create or replace function signalbox.restart_step_timers(p_now timestamptz, p_ahead timestamptz) returns void
language sql volatile as $$
    update signalbox.open_steps
    set began_at = p_now, due_at = case when calendar is null then p_now + (due_at - began_at) else signalbox.wake_time(calendar, p_now) end
    where ctid = any (array(select ctid from signalbox.open_steps where began_at > p_ahead for update skip locked));
    update signalbox.execution_deadlines set set_at = p_now, due_at = p_now + (due_at - set_at)
    where ctid = any (array(select ctid from signalbox.execution_deadlines where set_at > p_ahead for update skip locked));
    update signalbox.debounces set first_at = least(first_at, p_now), emitted_at = p_now, due_at = p_now + (due_at - emitted_at)
    where ctid = any (array(select ctid from signalbox.debounces where emitted_at > p_ahead for update skip locked));
    update signalbox.fallbacks set armed_at = p_now, due_at = p_now + (due_at - armed_at)
    where ctid = any (array(select ctid from signalbox.fallbacks where armed_at > p_ahead and due_at is not null for update skip locked));
    update signalbox.muted_alerts set muted_at = p_now, due_at = p_now
    where ctid = any (array(select ctid from signalbox.muted_alerts where muted_at > p_ahead for update skip locked));
    update signalbox.rate_keys set next_at = p_now
    where ctid = any (array(select ctid from signalbox.rate_keys k
                            where next_at > p_ahead + (select start_spacing from signalbox.tasks where id = k.task_id) for update skip locked));
$$;
