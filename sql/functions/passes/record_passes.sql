-- Records what the passes of many executions have done, each up to its end, a wait or a sleep. It passes over those whose
-- token has changed or that are about to be cancelled, so a repeat changes nothing. Returns those that another
-- transaction holds, which the caller offers again later.
create or replace function signalbox.record_passes(p_ids uuid[], p_tokens bigint[], p_actions jsonb) returns setof uuid
language plpgsql volatile set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan set lock_timeout = '200ms' as $$
declare
    v_actions signalbox.step_action[] := array(select jsonb_populate_recordset(null::signalbox.step_action, p_actions));
    v_held    uuid[];
begin
    v_held := array(
        select j.execution_id from unnest(p_ids, p_tokens) given(id, token),
               lateral (select execution_id from signalbox.jobs where execution_id = given.id and token = given.token for update skip locked) j
        where j.execution_id not in (select execution_id from signalbox.execution_notes where what = 'cancel'));
    if cardinality(v_held) < cardinality(p_ids) then
        v_actions := array(select a from unnest(v_actions) a where a.execution_id in (select unnest(v_held)));
        return query
        select j.execution_id from unnest(p_ids, p_tokens) given(id, token),
               lateral (select execution_id from signalbox.jobs where execution_id = given.id and token = given.token offset 0) j
        where given.id not in (select unnest(v_held));
    end if;
    perform signalbox.take_actions(v_actions);
end
$$;
