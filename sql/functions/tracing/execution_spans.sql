-- Of sampled executions that have ended, and of their finished steps. A wait links to the event that it took.
create or replace function signalbox.execution_spans(p_batches signalbox.span_queue[], p_sampler signalbox.tracing) returns setof signalbox.span
language sql stable as $$
    with sampled as materialized (
        select id, steps, t.*
        from (select id, array_agg(distinct step) as steps from unnest(p_batches) b, unnest(b.ids, b.steps) ended(id, step)
              where b.kind in ('step', 'execution') group by id) executions,
             signalbox.heritage_of(id) h, signalbox.trace_of(h.metadata, h.root_id) t
        where signalbox.is_sampled(t.trace_id, t.parent_flags, p_sampler)
    )
    select x.trace_id, span.id, span.parent_id, x.trace_state, span.kind, span.name, started_at, finished_at, has_failed,
           jsonb_build_object('signalbox.execution.id', x.id, 'signalbox.task', l.task) || attributes, linked_trace_id, linked_span_id
    from sampled x, unnest(x.steps) ended_step,
         lateral (select event_id, created_at, (select name from signalbox.tasks where id = task_id) as task
                  from signalbox.execution_log where id = x.id offset 0) l,
         lateral (
        select signalbox.execution_span_id(x.id, o.finished_at) as id,
               coalesce((select signalbox.span_id('step', c.parent_id::text, c.step) from signalbox.children c where child_id = x.id),
                        signalbox.span_id('dispatch', l.event_id::text), x.parent_id) as parent_id,
               'execution' as kind, 'run ' || l.task as name, l.created_at as started_at, o.finished_at, o.state = 'failed' as has_failed,
               jsonb_build_object('signalbox.execution.state', o.state) as attributes, null as linked_trace_id, null as linked_span_id
        from signalbox.execution_outcomes o where execution_id = x.id and ended_step is null
        union all
        select case s.kind when 'emit' then signalbox.span_id('emit', s.result #>> '{}') else signalbox.span_id('step', x.id::text, s.step) end,
               signalbox.execution_span_id(x.id, s.finished_at), 'step', s.kind || ' ' || s.step, s.started_at, s.finished_at,
               s.kind in ('call', 'invoke') and s.result ->> 'error' is not null,
               jsonb_build_object('signalbox.step', s.step, 'signalbox.step.kind', s.kind),
               (select t.trace_id from signalbox.event_log e, signalbox.trace_of(e.metadata, coalesce(e.root_id, e.id)) t where e.id = s.event_id),
               signalbox.span_id('dispatch', s.event_id::text)
        from signalbox.execution_steps s where execution_id = x.id and archived = any ('{false,true}') and step = ended_step
        offset 0) span
$$;
