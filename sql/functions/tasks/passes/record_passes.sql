-- Records what the passes of many executions have done, each up to its end or until it had to wait. It passes over those whose
-- token has changed or that are about to be cancelled, so a repeat changes nothing. Returns those that another
-- transaction holds, which the caller offers again later.
create or replace function signalbox.record_passes(p_ids uuid[], p_tokens bigint[], p_actions jsonb) returns setof uuid
language plpgsql volatile set lock_timeout = '200ms' as $$
declare
    v_actions signalbox.step_action[] := array(select jsonb_populate_recordset(null::signalbox.step_action, p_actions));
    v_ids     uuid[];
    v_tokens  bigint[];
    v_locked  uuid[];
begin
    with current as materialized (
        select given.*, (select true from signalbox.jobs where execution_id = given.id and token = given.token for update skip locked) as is_held
        from unnest(p_ids, p_tokens) given(id, token)
        where id not in (select execution_id from signalbox.execution_notes where what = 'cancel')
    )
    select array_agg(id) filter (where is_held), array_agg(token) filter (where is_held),
           array_agg(id) filter (where case when is_held is null then token = (select token from signalbox.jobs where execution_id = id) end)
    into v_ids, v_tokens, v_locked from current;
    if cardinality(v_ids) is distinct from cardinality(p_ids) then
        v_actions := array(select a from unnest(v_actions) a where ((a.execution_id, a.token) in (select * from unnest(v_ids, v_tokens))) is true);
    end if;
    return query select unnest(v_locked);
    perform signalbox.take_actions(v_actions);
end
$$;
