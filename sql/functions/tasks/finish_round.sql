-- Records where a loop stands after a round, and archives that round's steps, so that a run need not read the rounds
-- before it.
create or replace function signalbox.finish_round(a signalbox.step_action) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    if octet_length(a.value::text) > 8388608 then
        raise 'what the loop carries from round to round is too large: the limit is 8 MiB' using errcode = 'SB413';
    end if;
    with archived as (
        update signalbox.execution_steps set archived = true where execution_id = a.execution_id and not archived and step = any (a.steps)
        returning started_at, seq, coalesce(reached_seq, (select seq from signalbox.event_log where id = event_id)) as reached_seq
    )
    insert into signalbox.execution_steps as s (execution_id, started_at, finished_at, step, kind, result, seq, reached_seq)
    select a.execution_id, coalesce(min(started_at), v_now), v_now, a.step, 'loop', a.value,
           coalesce(min(seq), nextval('signalbox.step_order')), max(reached_seq)
    from archived
    on conflict on constraint step_is_recorded_once do update
    set finished_at = v_now, result = a.value, reached_seq = greatest(s.reached_seq, excluded.reached_seq);
    delete from signalbox.round_results where a.value ? 'results' and execution_id = a.execution_id and step = a.step;
end
$$;
