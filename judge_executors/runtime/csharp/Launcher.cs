using System.Reflection;
using System.Runtime.Loader;
using System.Text;

namespace CodeArena;

/// Starts a submission: its Main, with the arguments after "--", or the driver if one names a task file.
static class Launcher
{
    const int StackBytes = 128 << 20;

    static void Main(string[] args) => new Thread(() => Run(args), StackBytes).Start();

    static void Run(string[] args)
    {
        try
        {
            if (args is [not "--" and var taskFile]) Driver.AnswerCases(taskFile);
            else RunMain(args.Length > 0 ? args[1..] : args);
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(error);
            // Last, because only the end of stderr is kept.
            Console.Error.WriteLine($"Uncaught {error.GetType().FullName}");
            Environment.Exit(1);
        }
    }

    static void RunMain(string[] own)
    {
        var stdout = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16);
        stdout.AutoFlush = Environment.GetEnvironmentVariable("CODEARENA_INTERACTIVE") == "True";
        Console.SetOut(stdout);
        Console.SetIn(new StreamReader(Console.OpenStandardInput(), Encoding.UTF8, false, 1 << 16));
        AppDomain.CurrentDomain.ProcessExit += (_, _) =>
        {
            if (stdout.BaseStream.CanWrite) stdout.Flush();
        };

        var main = OpenSubmission().EntryPoint;
        object[] arguments = main.GetParameters().Length == 0 ? [] : [own];
        if (main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) is int status)
            Environment.ExitCode = status;
    }

    /// This starts the clock.
    public static Assembly OpenSubmission() =>
        AssemblyLoadContext.Default.LoadFromStream(File.OpenRead("solution.dll"));
}
