-- Records finished steps. A step that is recorded already stands.
create or replace function signalbox.add_steps(p_steps signalbox.finished_step[]) returns void
language plpgsql volatile as $$
begin
    insert into signalbox.execution_steps (execution_id, step, kind, started_at, finished_at, result, event_id, reached_seq)
    select execution_id, step, kind, started_at, finished_at, result, event_id, reached_seq from unnest(p_steps)
    on conflict do nothing;
    perform signalbox.count_steps(p_steps);
    if cardinality(p_steps) > 0 and signalbox.is_tracing() then
        insert into signalbox.span_queue (queued_at, kind, ids, steps)
        select signalbox.now(), 'step', array_agg(execution_id), array_agg(step) from unnest(p_steps);
    end if;
end
$$;
