-- After a task has been stored: no start is held back for longer than its rate_limit and its debounce say now.
create or replace function signalbox.shorten_holds(t signalbox.tasks) returns void
language sql volatile as $$
    update signalbox.rate_keys set next_at = signalbox.now() + coalesce(t.start_spacing, '0')
    where task_id = t.id and next_at > signalbox.now() + coalesce(t.start_spacing, '0');
    update signalbox.debounces set due_at = least(emitted_at + coalesce(t.debounce_period, '0'), first_at + t.debounce_max)
    where task_id = t.id and due_at > least(emitted_at + coalesce(t.debounce_period, '0'), first_at + t.debounce_max);
$$;
