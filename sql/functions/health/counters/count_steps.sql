-- Adds finished steps to the histogram of their durations.
create or replace function signalbox.count_steps(p_steps signalbox.finished_step[]) returns void
language plpgsql volatile as $$
begin
    insert into signalbox.step_deltas
    select signalbox.now(), count(*), sum(ms), 0, task_id, ceil(ln(ms + 1) / ln(1.1::float8)) as class, signalbox.without_rounds(step)
    from (select task_id, step, greatest(date_part('epoch', finished_at - started_at) * 1000, 0) as ms
          from unnest(p_steps) where kind <> 'cancel') steps
    group by task_id, class, step;
end
$$;
