-- Gives executions back the time since they could have gone on, if that was before their deadline.
create or replace function signalbox.put_off_deadlines(p_ids uuid[], p_ready_since timestamptz[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    update signalbox.execution_deadlines d set due_at = d.due_at + date_part('epoch', v_now - ready.since) * interval '1 second'
    from unnest(p_ids, p_ready_since) ready(id, since)
    where d.execution_id = any (array[ready.id]) and ready.since < least(d.due_at, v_now);
end
$$;
