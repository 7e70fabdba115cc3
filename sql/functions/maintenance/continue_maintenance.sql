-- Does the next batch of a run. Returns what the run has removed so far, and whether it has finished.
-- With p_stop it ends the run where it stands.
create or replace function signalbox.continue_maintenance(p_run_id bigint, p_stop boolean default false, out removed jsonb, out finished boolean)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_run  signalbox.maintenance_runs;
    v_plan record;
begin
    perform signalbox.lock_matcher();
    select * into strict v_run from signalbox.maintenance_runs where id = p_run_id;
    if v_run.finished_at is null and p_stop then
        update signalbox.maintenance_runs set finished_at = signalbox.now(), phase = 'stopped' where id = p_run_id;
        perform signalbox.audit(v_run.started_by, 'stop maintenance', v_run.queue, null);
    elsif v_run.finished_at is null then
        v_plan := signalbox.plan_maintenance(v_run.queue, v_run.position);
        -- A failed effect can be reopened, and a new one claimed, without the matcher lock. Then the batch is planned again.
        perform from signalbox.event_log where id = any (v_plan.event_ids) for update;
        perform from signalbox.effect_ledger where id = any (v_plan.effect_ids) order by id for update;
        if not exists (select from signalbox.effect_ledger where id = any (v_plan.effect_ids) and status in ('pending', 'ambiguous'))
           and (select count(*) from signalbox.effect_ledger where event_id = any (v_plan.event_ids)) <= cardinality(v_plan.effect_ids) then
            perform signalbox.remove_history(v_plan.event_ids, v_plan.execution_ids, v_plan.effect_ids);
            update signalbox.event_log set key_release = seq where id = any (v_plan.key_event_ids);
            update signalbox.maintenance_runs r
            set position = v_plan.next_position,
                phase = case when v_plan.next_position is null then 'finished' else r.phase end,
                finished_at = case when v_plan.next_position is null then signalbox.now() end,
                removed = (select jsonb_object_agg(key, value::bigint + coalesce((r.removed ->> key)::bigint, 0))
                           from jsonb_each(v_plan.counts))
            where id = p_run_id;
            if v_plan.next_position is null and v_run.queue = 'internal' then
                -- Dispatch stops indexing for shapes that no wait uses. The next such wait catches up.
                update signalbox.filter_shapes set lookback_from = null
                where lookback_from is not null and id not in (select distinct shape_id from signalbox.event_subscriptions where kind = 'wait');
            end if;
        end if;
    end if;
    select r.removed, r.finished_at is not null into removed, finished from signalbox.maintenance_runs r where id = p_run_id;
end
$$;
