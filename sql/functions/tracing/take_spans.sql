-- Takes batches of about p_limit things off the span queue, and returns their spans, if any. A last row has none, and
-- stands for "there may be more".
create or replace function signalbox.take_spans(p_limit integer) returns setof signalbox.span
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_sampler signalbox.tracing := (select t from signalbox.tracing t where is_the_row);
    v_batch   signalbox.span_queue;
    v_batches signalbox.span_queue[] := '{}';
begin
    for v_batch in select * from signalbox.span_queue order by seq for update skip locked loop
        v_batches := v_batches || v_batch;
        p_limit := p_limit - coalesce(cardinality(v_batch.ids), cardinality(v_batch.effect_ids), 0);
        exit when p_limit <= 0;
    end loop;
    if v_batches = '{}' then
        return;
    end if;
    delete from signalbox.span_queue where seq = any (array(select seq from unnest(v_batches)));
    return query select * from signalbox.dispatch_spans(v_batches, v_sampler);
    return query select * from signalbox.execution_spans(v_batches, v_sampler);
    return query select * from signalbox.attempt_spans(v_batches, v_sampler);
    if p_limit <= 0 then
        return next null;
    end if;
end
$$;
