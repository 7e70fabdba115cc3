-- Leases up to p_limit due executions to a worker: workflows, and the C++ tasks in p_tasks, of p_queues (null: all).
-- Queues share the limit, and within one the task with the highest priority goes first, and then that with the oldest.
-- An execution whose lease has run out is
-- due again. One that has lost two is a suspect, as it may be what kills workers: it is taken only with p_suspect,
-- and only one, so that no other is blamed with it.
-- One that comes with its task's cancel_on, if only an empty one, is to arm that, and do nothing else.
-- time_left_ms is what its timeout had left when it came due, and `failure` the {step, error} that it is handling.
-- No execution is taken before the events are dispatched that may cancel it and came before it was due, or before the
-- worker started.
-- Details over 16 KiB are left out (input is null), so that a batch stays small; job_details has them.
-- p_from passes over the jobs that were due before it, and with them those that are taken or dead. If it is given and a
-- job was due, a last row has only next_from: the time before which none was.
create or replace function signalbox.claim_jobs(
    p_worker text, p_queues text[], p_tasks text[], p_limit integer, p_lease interval, p_suspect boolean default true,
    p_from timestamptz default null)
returns table (execution_id uuid, token bigint, task text, failures smallint, lost_leases smallint, version_id integer,
               event_id uuid, event_name text, emitted_at timestamptz, input text, metadata text, steps text, cancel_on jsonb,
               one_by_one boolean, time_left_ms bigint, failure jsonb, root_id uuid, next_from timestamptz)
language plpgsql volatile set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now     timestamptz;
    v_from    timestamptz := coalesce(p_from, '-infinity');
    v_left    integer := p_limit;
    v_share   integer;
    v_token   bigint;
    v_claimed integer;
    v_source  record;
    v_queue   text;
    v_alone   boolean;
    v_unseen  timestamptz;
    v_seed    bigint := random() * 1e15;
begin
    perform signalbox.note_clock(), signalbox.follow_up_executions();
    -- A program's own steps may act on the outside, as a send does.
    if cardinality(p_tasks) > 0 and signalbox.hold_reason() is not null then
        p_tasks := '{}';
    end if;
    v_now := signalbox.now();
    for v_source in
        select *, dense_rank() over (order by turn desc, queue desc) as queues_left
        from (select q.name as queue, q.turn, t.id as task_id, t.name as task, t.priority, t.cancel_on, oldest.run_at, oldest.is_suspect
              from signalbox.job_sources(v_from) s
              cross join lateral (select name, hashtextextended(name, v_seed) as turn from signalbox.queues
                                  where name = s.queue and not paused and (p_queues is null or name = any (p_queues)) offset 0) q
              cross join lateral (select * from signalbox.tasks where id = s.task_id and (origin = 'file' or name = any (p_tasks)) offset 0) t
              cross join lateral (
                  select run_at, lost_leases + (token is not null)::integer >= 2 as is_suspect from signalbox.jobs j
                  where j.queue = q.name and j.task_id = t.id and j.run_at between v_from and v_now and (j.lease_until > v_now) is not true
                    and (p_suspect or lost_leases + (token is not null)::integer < 2)
                  order by run_at limit 1) oldest) due
        order by turn, queue, priority desc, run_at, task_id
    loop
        next_from := least(next_from, v_source.run_at);
        if v_source.queue is distinct from v_queue then
            v_queue := v_source.queue;
            v_share := ceil(v_left::float8 / v_source.queues_left);
        end if;
        continue when v_share <= 0;
        v_unseen := case when v_source.cancel_on is not null then signalbox.first_unseen_cancel(v_source.cancel_on) end;
        if v_unseen is not null then
            continue when v_unseen <= coalesce((select started_at from signalbox.workers where id = p_worker), v_now);
        end if;
        v_alone := v_source.is_suspect and p_suspect;
        p_suspect := p_suspect and not v_alone;
        v_token := coalesce(v_token, nextval('signalbox.fencing_tokens'));
        return query
        with claimed as (
            update signalbox.jobs j
            set token = v_token, worker = p_worker, lease_until = v_now + p_lease,
                started = j.started or j.token is not null, lost_leases = j.lost_leases + (j.token is not null)::integer
            where ctid = any (array(
                select ctid from signalbox.jobs
                where queue = v_source.queue and task_id = v_source.task_id
                  and run_at between v_source.run_at and least(v_now, v_unseen - interval '1 microsecond')
                  and (lease_until > v_now) is not true and (v_alone or lost_leases + (token is not null)::integer < 2)
                order by run_at limit case when v_alone then 1 else v_share end for update skip locked))
            returning j.execution_id, j.failures, j.lost_leases, j.started, j.to_arm, j.one_by_one, j.run_at
        )
        select c.execution_id, v_token, v_source.task::text, c.failures, c.lost_leases, d.version_id, d.event_id,
               d.event_name::text, case when small then d.emitted_at end,
               case when small then d.input end, case when small then d.metadata end, case when small then d.steps end,
               case when c.to_arm then coalesce(v_source.cancel_on, '[]') end, c.one_by_one,
               case when c.started then (select ceil(date_part('epoch', due_at - c.run_at) * 1000)::bigint
                                         from signalbox.execution_deadlines where execution_id = c.execution_id) end,
               case when c.started then (select jsonb_build_object('step', step, 'error', error)
                                         from signalbox.handled_failures where execution_id = c.execution_id) end,
               d.root_id, null::timestamptz
        from claimed c, signalbox.job_details(c.execution_id, c.started, 16384, v_now) d,
             lateral (select octet_length(d.input) + coalesce(octet_length(d.metadata), 0)
                             + coalesce(octet_length(d.steps), 0) <= 16384 as small) size;
        get diagnostics v_claimed = row_count;
        v_left := v_left - v_claimed;
        v_share := v_share - v_claimed;
    end loop;
    if p_from is not null and next_from is not null then
        return next;
    end if;
end
$$;
