-- Does the next batch of a run, of p_limit events or executions. Returns what the run has removed so far, and whether
-- it has finished. With p_stop it ends the run where it stands.
create or replace function signalbox.continue_maintenance(
    p_run_id bigint, p_stop boolean default false, p_limit integer default 1000, out removed jsonb, out finished boolean)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp set lock_timeout = '10s' as $$
#variable_conflict use_column
declare
    v_run    signalbox.maintenance_runs;
    v_plan   record;
    v_locked uuid[];
begin
    perform signalbox.require_read_committed();
    if (p_limit between 1 and 10000) is not true then
        raise 'a batch of maintenance has 1 to 10000 rows' using errcode = 'SB400';
    end if;
    select * into strict v_run from signalbox.maintenance_runs where id = p_run_id for update;
    if v_run.finished_at is null and p_stop then
        update signalbox.maintenance_runs set finished_at = signalbox.now(), phase = 'stopped' where id = p_run_id;
        perform signalbox.audit(v_run.started_by, 'stop maintenance', v_run.queue, null);
    elsif v_run.finished_at is null then
        v_run.position := coalesce(v_run.position, signalbox.first_position(v_run.queue));
        v_plan := signalbox.plan_maintenance(v_run.queue, v_run.position, p_limit);
        if cardinality(v_plan.event_ids) > 0 or cardinality(v_plan.execution_ids) > 0 then
            -- Judged again, now that nothing can change it.
            v_locked := signalbox.lock_history(v_plan.event_ids, v_plan.execution_ids, v_plan.effect_ids);
            v_plan := signalbox.plan_maintenance(v_run.queue, v_run.position, p_limit, v_locked);
            perform signalbox.remove_history(v_plan.event_ids, v_plan.execution_ids, v_plan.effect_ids);
        end if;
        update signalbox.event_log set key_release = seq
        where id = any (array(select id from signalbox.event_log where id = any (v_plan.key_event_ids) for update skip locked));

        update signalbox.maintenance_runs r
        set position = v_plan.next_position,
            phase = case when v_plan.next_position is null then 'finished' else r.phase end,
            finished_at = case when v_plan.next_position is null then signalbox.now() end,
            removed = signalbox.add_counts(r.removed, v_plan.counts), held = signalbox.add_counts(r.held, v_plan.held)
        where id = p_run_id;
        if v_plan.next_position is null and v_run.queue = 'internal' then
            delete from signalbox.fan_outs
            where root_id in (select root_id from signalbox.fan_outs
                              where counted_at < signalbox.statement_time() - (select retention from signalbox.catalog)
                              for update skip locked);
            perform signalbox.retire_counters();
            delete from signalbox.doubted_roots r
            where not exists (select from signalbox.event_log where id = r.root_id)
              and not exists (select from signalbox.execution_log where id = r.root_id);
        end if;
    end if;
    select r.removed, r.finished_at is not null into removed, finished from signalbox.maintenance_runs r where id = p_run_id;
end
$$;
